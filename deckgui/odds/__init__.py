"""The odds of a question about a deal. Each package imports only those listed below it.

pins         pinned answers: comparing, varying and handouts
builder      a question or a deal as drop-downs
table        the cards on the table as a deal; captions and outs
report       a result as a summary, and then as words, charts and working
answers      running both engines on a request, and drawing examples
language     text to model and back, and binding a request to its deck
engine       exact counting and simulation of a bound problem
words        each word of the language, with its measure
expressions  what a question is bound to: integer arithmetic over measures of piles
model        Request, Deal, Rule, Game and Term: frozen values
"""
