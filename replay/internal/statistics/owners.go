package statistics

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skald-journal/skald/internal/text/prose"
)

// A Kind says how dice got into the journal, and so who answers for them.
type Kind string

// The kinds.
const (
	Drawn    Kind = "drawn"
	Typed    Kind = "typed"
	Imported Kind = "imported"
)

func (g Group) kind() Kind {
	switch g.Grade {
	case "entered":
		return Typed
	case "imported":
		return Imported
	}
	return Drawn
}

// A Reader is whoever asks, by the names of their seat and characters.
type Reader struct {
	Seat       string
	Characters []string
}

func (r Reader) owns(g Group) bool {
	return g.Seat != "" && g.Seat == r.Seat || g.Character != "" && slices.Contains(r.Characters, g.Character)
}

// An Owner is one person's dice of one kind. With no seat or character, it is all the drawn or all the imported dice.
type Owner struct {
	Kind      Kind    `json:"kind" enum:"drawn,typed,imported"`
	Seat      string  `json:"seat,omitempty"`
	Character string  `json:"character,omitempty"`
	Yours     bool    `json:"yours,omitempty"`
	Verdict   Verdict `json:"verdict"`
	Text      string  `json:"text"`
	// Dice and Streaks are the tests behind the verdict.
	Dice    []*Histogram `json:"dice"`
	Streaks []*Streak    `json:"streaks"`

	// verdicts are by size. One that other tests put in doubt has none.
	verdicts map[int]Verdict
}

// An ownerKey is the part of a rowKey that is not the size.
type ownerKey struct {
	Group
	kind Kind
}

// owners lists those whose dice these are: all of the kind, and the one who rolled them.
func (g Group) owners() []ownerKey {
	kind := g.kind()
	roller := ownerKey{Group{Seat: g.Seat}, kind}
	if kind == Imported {
		roller.Group = Group{Character: g.Character}
	}
	// Nobody answers for all the typed dice together.
	if kind == Typed || roller.Group == (Group{}) {
		return []ownerKey{roller}
	}
	return []ownerKey{{kind: kind}, roller}
}

// isMain reports whether the owner's histograms belong in the main family: those of the few owners that every campaign asks about.
func (k ownerKey) isMain() bool { return k.kind == Typed || k.Group == Group{} }

func (o *Owner) isWhole() bool { return o.Seat == "" && o.Character == "" }

func (o *Owner) sizes(verdict Verdict) (sizes []int) {
	for _, sides := range slices.Sorted(maps.Keys(o.verdicts)) {
		if o.verdicts[sides] == verdict {
			sizes = append(sizes, sides)
		}
	}
	return sizes
}

// subject names the owner's dice that have a verdict: "Ben's typed d8s", or "the server's dice" if several sizes all have it.
func (o *Owner) subject(verdict Verdict) string {
	sizes := o.sizes(verdict)
	if len(sizes) > 1 && len(sizes) == len(o.Dice) && verdict != Biased {
		sizes = nil
	}
	return o.name(sizeWords(sizes))
}

func (o *Owner) name(dice string) string {
	switch {
	case o.Kind == Drawn && o.isWhole():
		return "the server's " + dice
	case o.Kind == Drawn && o.Yours:
		return "the " + dice + " that the server drew for you"
	case o.Kind == Drawn:
		return "the " + dice + " that the server drew for " + o.Seat
	case o.isWhole():
		return "the " + string(o.Kind) + " " + dice
	case o.Yours && o.Kind == Typed:
		return "your typed " + dice
	}
	return cmp.Or(o.Seat, o.Character) + "'s " + string(o.Kind) + " " + dice
}

// gravest is the order in which an owner's verdicts are given.
var gravest = []Verdict{Biased, Consistent, Incomplete, TooFew}

func sentence(subject string, verdict Verdict) string {
	return prose.Capitalise(subject) + map[Verdict]string{
		Biased: " do not look fair.", Consistent: " look fair.", Incomplete: " have too many unrecorded faces to judge.", TooFew: " are too few to judge.",
	}[verdict]
}

// conclude leaves an owner with no verdict if every size is in doubt.
func (o *Owner) conclude() {
	var said []string
	for _, verdict := range gravest {
		if len(o.sizes(verdict)) > 0 {
			o.Verdict, said = cmp.Or(o.Verdict, verdict), append(said, sentence(o.subject(verdict), verdict))
		}
	}
	o.Text = strings.Join(said, " ")
}

// rank puts the reader's dice first, then the server's, and then the rest with the biased first.
func (o *Owner) rank() int {
	return slices.Index([]bool{o.Yours && o.Verdict == Biased, o.Yours, o.Kind == Drawn && o.isWhole(), o.Verdict == Biased, true}, true)
}
