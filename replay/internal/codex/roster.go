package codex

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/audit"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// The kinds of entry.
const (
	person = "person"
	place  = "place"
	thing  = "thing"
)

// An Entry is a person, a place or a thing.
type Entry struct {
	ID            string   `json:"id" doc:"That of its character or its place on the map, or else made of its name."`
	Kind          string   `json:"kind" enum:"person,place,thing"`
	Name          string   `json:"name"`
	Aliases       []string `json:"aliases,omitempty"`
	SecretAliases []string `json:"secret_aliases,omitempty"`
	About         string   `json:"about,omitempty"`
	Party         bool     `json:"party,omitempty"`
	Status        string   `json:"status,omitempty" enum:"dead,retired"`
	Secret        bool     `json:"secret,omitempty" doc:"Set if only secrets have made it an entry."`
	Guessed       bool     `json:"guessed,omitempty" doc:"Set if nobody has said what kind it is."`
}

// A subject is an entry while the codex is read.
type subject struct {
	Entry
	// number is its place in the roster. Since is the seq from which it is known.
	number int
	since  uint64
	// character is nil unless it is one. isFixed is set for those, and for places on the map.
	character       *projections.Character
	isFixed, proper bool
	// given is the description that the codex was given.
	given string
	notes []Note
	// lore and writings are seqs. The writings are what was put in the codex by hand, and can be retracted.
	lore, writings []uint64
	// isAhead is set for one that was entered only after the codex's moment.
	isAhead bool
	// became is the subject that took it as another name.
	became    *subject
	spellings []spelling
}

// A Note is one on an entry.
type Note struct {
	Seq    uint64 `json:"seq,omitempty" doc:"Absent for a note on a sheet."`
	Text   string `json:"text"`
	Secret bool   `json:"secret,omitempty"`
}

// Lore is filled in by package games, by the type of event. It gives the words for what an item of lore is about.
var Lore = map[string]func(*events.Event) (topic string){}

// A Roster is the codex's names. It is quick to read, since it needs no index.
type Roster struct {
	view *projections.View
	then *projections.State
	// subjects are in the order of their numbers. ByID has characters, merged ones too, and places on the map.
	subjects    []*subject
	byID, byKey map[string]*subject
	ignored     map[string]bool
	// isMisspelt is set when the trie lacks a name, or has one for a subject whose kind has changed or who has become another.
	trie
	isMisspelt bool
}

// ReadRoster returns the names as of a state from View.At.
func ReadRoster(view *projections.View, then *projections.State) (*Roster, error) {
	types := audit.TypesOf(&events.Renamed{}, &events.CodexDescribed{}, &events.CodexNoted{}, &events.NameIgnored{})
	entries, err := kept.Standing(view, "codex", append(types, slices.Sorted(maps.Keys(Lore))...)...)
	if err != nil {
		return nil, err
	}
	fixed := len(then.Characters) + len(then.Map.Places)
	r := &Roster{
		view: view, then: then, byID: make(map[string]*subject, fixed), byKey: make(map[string]*subject, len(entries)), ignored: map[string]bool{},
		trie: newTrie(fixed + len(entries)),
	}
	r.addCast()
	r.addPlaces()
	links, err := r.readLinks()
	if err != nil {
		return nil, err
	}
	// Secrets come last, so that an entry which the table knows is never shown under a name that it does not.
	for _, secret := range []bool{false, true} {
		r.takeWritten(entries, links, secret)
	}
	for i, s := range r.subjects {
		if s.number = i; s.given != "" {
			s.About = strings.TrimSpace(s.About + "\n" + s.given)
		}
	}
	return r, nil
}

// takeWritten adds what the open entries say, or the secret ones.
func (r *Roster) takeWritten(entries []*projections.Entry, links []link, secret bool) {
	for _, e := range entries {
		if e.Secret == secret {
			r.takeNaming(e)
		}
	}
	if r.isMisspelt {
		r.subjects = slices.DeleteFunc(r.subjects, func(s *subject) bool { return s.became != nil })
		r.trie, r.isMisspelt = newTrie(len(r.subjects)+len(entries)), false
		for _, s := range r.subjects {
			r.spell(s)
		}
	}
	for _, each := range links {
		if each.from.Secret == secret {
			r.implied(each.name, own, each.from)
		}
	}
	for _, e := range entries {
		if e.Secret == secret {
			r.takeRemark(e)
		}
	}
}

func (r *Roster) isAhead(e *projections.Entry) bool { return e.Seq > r.then.Seq }

func (r *Roster) addCast() {
	unmade := map[string]bool{}
	for _, c := range r.view.State.Unmade {
		unmade[c.ID] = true
	}
	for _, c := range r.then.Characters {
		if unmade[c.ID] || nameOf(c.Name).isNarrator {
			continue
		}
		s := &subject{Entry: Entry{ID: c.ID, Kind: person, Name: c.Name, About: c.About, Party: c.InParty(), Status: c.Status}, since: c.Made, character: c, proper: c.Proper}
		for _, merge := range r.then.MergesInto(c) {
			r.byID[merge.Character.ID] = s
			s.callAlso(merge.Character.Name, false)
		}
		r.addFixed(s)
	}
}

func (r *Roster) addPlaces() {
	for _, p := range r.then.Map.Places {
		r.addFixed(&subject{Entry: Entry{ID: p.ID, Kind: place, Name: p.Name, About: p.About}, proper: names.LooksProper(p.Name)})
	}
}

func (r *Roster) addFixed(s *subject) {
	s.isFixed, r.byID[s.ID], r.subjects = true, s, append(r.subjects, s)
	r.spell(s)
}

func (r *Roster) spellName(s *subject, name string, proper bool) {
	spellings := spellingsOf(english.Name{Text: name, Proper: proper, Person: s.Kind == person})
	if s.spellings == nil {
		s.spellings = slices.Clip(spellings)
	} else {
		s.spellings = append(s.spellings, spellings...)
	}
	r.add(s, spellings)
}

// spell goes by a subject's kind, since only a person is called by one word of a name.
func (r *Roster) spell(s *subject) {
	s.spellings = nil
	r.spellName(s, s.Name, s.proper)
	for _, alias := range slices.Concat(s.Aliases, s.SecretAliases) {
		r.spellName(s, alias, names.LooksProper(alias))
	}
}

func (s *subject) callAlso(name string, secret bool) {
	isIt := names.Like(name)
	switch {
	case isIt(s.Name) || slices.ContainsFunc(s.Aliases, isIt):
	case !secret:
		s.Aliases, s.SecretAliases = append(s.Aliases, name), slices.DeleteFunc(s.SecretAliases, isIt)
	case !slices.ContainsFunc(s.SecretAliases, isIt):
		s.SecretAliases = append(s.SecretAliases, name)
	}
}

// find returns the subject that has a name, by a spelling no worse than a rank, or nil.
func (r *Roster) find(name string, worst rank) *subject {
	sought := nameOf(name)
	s := r.byKey[sought.key]
	if s == nil {
		s = r.meant(sought.words, worst)
	}
	for s != nil && s.became != nil {
		s = s.became
	}
	return s
}

// enter makes a subject of a name that the game itself does not have.
func (r *Roster) enter(name string, from *projections.Entry) *subject {
	shows := nameOf(name)
	s := &subject{Entry: Entry{ID: shows.key, Kind: shows.kind, Name: name, Secret: true, Guessed: true}, proper: shows.isProper, isAhead: true}
	r.byKey[s.ID], r.subjects = s, append(r.subjects, s)
	r.vouch(s, from)
	return s
}

// vouch notes an entry that would have made the subject by itself.
func (r *Roster) vouch(s *subject, e *projections.Entry) {
	s.Secret, s.isAhead = s.Secret && e.Secret, s.isAhead && r.isAhead(e)
}

// Character returns the one who goes by a name, or nil.
func (r *Roster) Character(name string) *projections.Character {
	return cmp.Or(r.find(name, own), &subject{}).character
}
