package game

import (
	"strings"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

// RuleName returns what people call the rule with this id.
func RuleName(id string) string {
	if entry := catalogue[id]; entry != nil {
		return entry.Name
	}
	return Spaced(id)
}

// RuleNames lists rules by name.
func RuleNames(ids []string, conjunction string) string {
	listed := make([]string, len(ids))
	for i, id := range ids {
		listed[i] = Quoted(RuleName(id))
	}
	return names.List(listed, conjunction)
}

// Quoted sets a name or a label off from the sentence around it.
func Quoted(name string) string { return "“" + name + "”" }

var spacer = strings.NewReplacer("-", " ", "_", " ")

// Spaced turns an id such as first-loss or hit_points into words.
func Spaced(id string) string { return spacer.Replace(id) }

// Term is Spaced for what is journalled.
func (g *Game) Term(id string) string { return Either(g.Since(RulesWithPlainWords), Spaced(id), id) }

// signature follows a term that the running rule adds to a sum.
func (g *Game) signature() string {
	return prose.When(g.rule != "", " ("+Either(g.Since(RulesWithPlainWords), RuleName(g.rule), g.rule)+")")
}

// plainly gives a refusal as a person at a form reads it.
func plainly(err error) string {
	if found := problem.From(err); found != nil && found.Plain != "" {
		return found.Plain
	}
	return err.Error()
}

// reason gives a refusal that is journalled as part of the working.
func (g *Game) reason(err error) string {
	return Either(g.Since(RulesWithPlainWords), plainly(err), err.Error())
}

// blame ends the format of a refusal with the rule that it comes from, if there is one.
func blame(rule string) string {
	return prose.When(rule != "", " [[(Rule: "+rule+".)|(House rule: "+RuleName(rule)+".)]]")
}
