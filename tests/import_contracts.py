"""An import-linter contract against cycles of modules.

The built-in `acyclic_siblings` looks at whole folders. A feature's folder holds both state that the
window's `workspace` imports and widgets that import it, so only its modules can be put in order.
"""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, fields, output


class NoCycles(Contract):
    package = fields.StringField()
    ignored_importer = fields.StringField()

    def check(self, graph, verbose):
        modules = graph.find_descendants(self.package) - {self.ignored_importer}
        imports = {each: graph.find_modules_directly_imported_by(each) for each in modules}
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"cycle": error.args[1][::-1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error(" -> ".join(check.metadata["cycle"]))
