package game

import (
	"encoding/json"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
)

// A rule is an entry with one table's settings.
type rule struct {
	*Entry
	value    any
	settings json.RawMessage
}

// A Book is a set of rules that hold together. It is for one goroutine at a time.
type Book struct {
	// rules are in order of id, which is also the order in which they have their say.
	rules []*rule
	seams map[reflect.Type]any
	deeds []*DeedKind
	// scales holds the books for fights of other scales, each of which knows its usual one.
	scales map[string]*Book
	usual  *Book
}

// NewBook reads the rules that a journal says are in force.
func NewBook(inForce []events.HouseRule) (*Book, error) {
	book := &Book{}
	for _, held := range inForce {
		entry, err := Lookup(held.ID)
		if err != nil {
			return nil, err
		}
		// The settings are checked again, since an imported journal may hold anything.
		configured, err := entry.recall(held.Settings)
		if err != nil {
			return nil, err
		}
		book.rules = append(book.rules, configured)
	}
	return book, nil
}

// recent keeps rules that have been read, since every command reads all those in force. A rule never changes once read.
var recent struct {
	sync.Mutex // guards rules
	rules      map[[2]string]*rule
}

func (e *Entry) recall(settings json.RawMessage) (*rule, error) {
	const mostKept, largestKept = 1000, 8 << 10
	key := [2]string{e.ID, string(settings)}
	recent.Lock()
	defer recent.Unlock()
	if known := recent.rules[key]; known != nil {
		return known, nil
	}
	configured, err := e.configure(settings)
	if err == nil && len(settings) <= largestKept {
		if recent.rules == nil || len(recent.rules) >= mostKept {
			recent.rules = map[[2]string]*rule{}
		}
		recent.rules[key] = configured
	}
	return configured, err
}

// Copy returns the same rules, for another goroutine.
func (b *Book) Copy() *Book { return &Book{rules: b.rules} }

func (b *Book) find(id string) *rule {
	for _, held := range b.rules {
		if held.ID == id {
			return held
		}
	}
	return nil
}

// Has reports whether the rule is in force.
func (b *Book) Has(id string) bool { return b.find(id) != nil }

// InForce lists the rules with their settings.
func (b *Book) InForce() []events.HouseRule {
	listed := []events.HouseRule{}
	for _, held := range b.rules {
		listed = append(listed, events.HouseRule{ID: held.ID, Settings: held.settings})
	}
	return listed
}

// Entries lists the rules in force.
func (b *Book) Entries() []*Entry {
	var listed []*Entry
	for _, held := range b.rules {
		listed = append(listed, held.Entry)
	}
	return listed
}

// Without returns the id of the rule that does away with a feature, or "".
func (b *Book) Without(feature Feature) string {
	for _, held := range b.rules {
		if slices.Contains(held.Removes, feature) {
			return held.ID
		}
	}
	return ""
}

// Doing returns the id of the rule that does a job, or "" if the base game does.
func (b *Book) Doing(job Job) string {
	for _, held := range b.rules {
		if held.Job == job {
			return held.ID
		}
	}
	return ""
}

// An Amendment is a change of rules.
type Amendment struct {
	Adopt   map[string]json.RawMessage `json:"adopt,omitempty" doc:"Rule ids, each with the settings that differ from its defaults."`
	Drop    []string                   `json:"drop,omitempty"`
	Replace bool                       `json:"replace,omitempty" doc:"Also drop whatever the adopted rules exclude, and adopt what they need."`
}

// Amend returns the book after a change, or a refusal that names the rules at odds.
func (b *Book) Amend(change Amendment) (*Book, error) {
	adopted, err := b.adoptions(change)
	if err != nil {
		return nil, err
	}
	for _, id := range change.Drop {
		if _, err := Lookup(id); err != nil {
			return nil, err
		}
		if adopted.Has(id) {
			return nil, problem.Refuse("rules_clash", "[[%s|“%s”]] cannot be both adopted and dropped.", id, RuleName(id))
		}
		for _, held := range adopted.rules {
			if slices.Contains(held.Needs, id) {
				return nil, problem.Refuse("rule_needs", "[[%s needs %s|“%s” needs “%s”]], so the one cannot be adopted as the other is dropped.", held.ID, id, held.Name, RuleName(id))
			}
		}
		if !b.Has(id) {
			return nil, problem.Refuse("rule_not_in_force", "[[%s|“%s”]] cannot be dropped: it is not in force.", id, RuleName(id))
		}
	}
	next := &Book{rules: adopted.rules}
	for _, held := range b.rules {
		clashes := func(other *rule) bool { return held.Clash(other.Entry) != "" }
		ousted := change.Replace && slices.ContainsFunc(adopted.rules, clashes)
		if !ousted && !adopted.Has(held.ID) && !slices.Contains(change.Drop, held.ID) {
			next.rules = append(next.rules, held)
		}
	}
	if change.Replace {
		next.dropStranded(adopted)
	}
	slices.SortFunc(next.rules, func(a, b *rule) int { return strings.Compare(a.ID, b.ID) })
	return next, next.vet(adopted)
}

// adoptions returns the rules that a change adopts and, if it replaces, those that they need.
func (b *Book) adoptions(change Amendment) (*Book, error) {
	adopted := &Book{}
	for wanted := slices.Sorted(maps.Keys(change.Adopt)); len(wanted) > 0; wanted = wanted[1:] {
		entry, err := Lookup(wanted[0])
		if err != nil {
			return nil, err
		}
		configured, err := entry.configure(change.Adopt[entry.ID])
		if err != nil {
			return nil, err
		}
		adopted.rules = append(adopted.rules, configured)
		for _, need := range entry.Needs {
			if change.Replace && !b.Has(need) && !adopted.Has(need) && !slices.Contains(wanted, need) {
				wanted = append(wanted, need)
			}
		}
	}
	adopted.rules = slices.Clip(adopted.rules)
	return adopted, nil
}

// dropStranded drops the old rules that need one which is gone.
func (b *Book) dropStranded(adopted *Book) {
	for before := -1; before != len(b.rules); {
		before = len(b.rules)
		b.rules = slices.DeleteFunc(slices.Clone(b.rules), func(held *rule) bool {
			return !adopted.Has(held.ID) && slices.ContainsFunc(held.Needs, func(need string) bool { return !b.Has(need) })
		})
	}
}

func (b *Book) vet(adopted *Book) error {
	for i, held := range b.rules {
		for _, other := range b.rules[i+1:] {
			why, plain := held.clash(other.Entry, byID), held.clash(other.Entry, byName)
			switch {
			case why == "":
			case adopted.Has(held.ID) && adopted.Has(other.ID):
				return problem.Refuse("rules_clash", "[[%s|%s]]. Adopt one or the other.", why, plain)
			default:
				return offerToReplace(problem.Refuse("rules_clash", `[[%s. Drop one, or send "replace": true|%s]].`, why, plain))
			}
		}
		for _, need := range held.Needs {
			if !b.Has(need) {
				return offerToReplace(problem.Refuse("rule_needs", `[[%s needs %s|“%s” needs “%s”]]. Have both or neither[[, or send "replace": true]].`, held.ID, need, held.Name, RuleName(need)))
			}
		}
		if partner, leans := held.value.(Partner); leans {
			if err := partner.Agree(&Game{Book: b}); err != nil {
				return held.badSetting(err)
			}
		}
	}
	return nil
}

func offerToReplace(err error) error {
	return problem.Offer(err, "Change the other rule too", map[string]any{"replace": true})
}

type joined[S any] struct {
	id   string
	seam S
}

func joinedAt[S any](b *Book) []joined[S] {
	key := reflect.TypeFor[S]()
	if found, known := b.seams[key]; known {
		return found.([]joined[S])
	}
	var found []joined[S]
	for _, held := range b.rules {
		if seam, joins := held.value.(S); joins {
			found = append(found, joined[S]{held.ID, seam})
		}
	}
	if b.seams == nil {
		b.seams = map[reflect.Type]any{}
	}
	b.seams[key] = found
	return found
}

// Each yields the rules in force that join the game at seam S. Whatever is
// said, rolled or refused in the loop's body is put down to that rule.
func Each[S any](g *Game) iter.Seq[S] {
	return func(yield func(S) bool) {
		outer := g.rule
		for _, held := range joinedAt[S](g.Book) {
			if g.rule = held.id; !yield(held.seam) {
				break
			}
		}
		g.rule = outer
	}
}

// Find returns the first rule in force that joins the game at seam S, or is of type S.
func Find[S any](g *Game) (found S, ok bool) {
	if all := joinedAt[S](g.Book); len(all) > 0 {
		return all[0].seam, true
	}
	return found, false
}

// Settings returns a rule that is known to be in force, as in one of its own commands.
func Settings[S any](g *Game) S {
	found, _ := Find[S](g)
	return found
}

// Under puts what follows down to a rule, or to the base game, until the returned function is called.
func (g *Game) Under(id string) (done func()) {
	outer := g.rule
	g.rule = id
	return func() { g.rule = outer }
}

// Need refuses something that only a rule which is not in force allows.
func (g *Game) Need(id, what string) error {
	if id == "" || g.Book.Has(id) {
		return nil
	}
	return problem.Refuse("rule_not_in_force", "[[%s|That]] needs the rule [[%s|“%s”]], which is not in force. The GM can adopt it [[with rules.set|under “House rules”]].", what, id, RuleName(id))
}
