name: build
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # The bundle needs the glibc that built it. A container keeps that fixed as runners retire.
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: |
            dist/*.deb
            dist/*.tar.gz

  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python packaging/run.py test
      - run: python packaging/build.py
      - run: python packaging/check_bundle.py dist/deckgui/deckgui-console.exe
      - run: dist/deckgui/deckgui-console.exe --self-test
      - name: Self-test the windowed program
        run: exit (Start-Process dist/deckgui/deckgui.exe -ArgumentList '--self-test' -Wait -PassThru).ExitCode
      - uses: actions/upload-artifact@v7
        with:
          name: windows
          path: dist/deckgui

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python packaging/run.py test
      - run: python packaging/build.py
      - run: python packaging/check_bundle.py dist/deckgui.app/Contents/MacOS/deckgui
      - run: dist/deckgui.app/Contents/MacOS/deckgui --self-test
      - name: Zip the app, keeping its symbolic links
        run: ditto -c -k --keepParent dist/deckgui.app dist/deckgui-macos.zip
      - uses: actions/upload-artifact@v7
        with:
          name: macos
          path: dist/deckgui-macos.zip
