package codex

import (
	"cmp"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/wikilink"
)

// takeNaming goes through what gives names, in order.
func (r *Roster) takeNaming(e *projections.Entry) {
	switch data := e.Data.(type) {
	case *events.NameIgnored:
		r.ignored[nameOf(data.Name).key] = true
	case *events.Renamed:
		if s := r.byID[cmp.Or(data.Place, data.Character)]; s != nil && data.Ability == 0 && !r.isAhead(e) {
			s.callAlso(data.From, false)
			r.isMisspelt = true
		}
	case *events.CodexDescribed:
		r.describe(e, data)
	}
}

func (r *Roster) describe(e *projections.Entry, data *events.CodexDescribed) {
	// What is described by one word of a name is not taken for that name's owner. The engine has asked.
	worst := own
	if data.Kind != "" || data.About != "" {
		worst = whole
	}
	r.isMisspelt = true
	s := cmp.Or(r.byID[data.Subject], r.find(data.Name, worst))
	if s == nil && data.Subject != "" && r.isAhead(e) {
		return
	} else if s == nil {
		s = r.enter(data.Name, e)
	}
	if r.vouch(s, e); data.Kind != "" && !s.isFixed && s.Secret == e.Secret {
		s.Kind, s.Guessed = data.Kind, false
	}
	// A name is only a way into the past, but what was later said of it may give the past away.
	if r.isAhead(e) {
		return
	}
	if s.writings = append(s.writings, e.Seq); data.About != "" && e.Secret {
		s.notes = append(s.notes, Note{Seq: e.Seq, Text: data.About, Secret: true})
	} else if data.About != "" {
		s.given = data.About
	}
	if data.Alias == "" {
		return
	}
	switch other := r.find(data.Alias, whole); {
	case other == nil || other == s:
	case s.Secret && !other.Secret:
		r.absorb(other, s, true)
		other.callAlso(s.Name, true)
		return
	case !other.isFixed:
		r.absorb(s, other, e.Secret)
	}
	s.callAlso(data.Alias, e.Secret)
	if key := nameOf(data.Alias).key; r.byKey[key] == nil {
		r.byKey[key] = s
	}
}

func (r *Roster) absorb(s, other *subject, secret bool) {
	other.became = s
	s.given, s.lore = cmp.Or(s.given, other.given), append(s.lore, other.lore...)
	s.notes, s.writings = append(s.notes, other.notes...), append(s.writings, other.writings...)
	for _, alias := range other.Aliases {
		s.callAlso(alias, secret)
	}
	for _, alias := range other.SecretAliases {
		s.callAlso(alias, true)
	}
}

// mostImplied bounds the entries that links and lore can make.
const mostImplied = 5000

// implied returns the subject that an entry names, which it makes unless the table has said not to.
func (r *Roster) implied(name string, worst rank, e *projections.Entry) *subject {
	s := r.find(name, worst)
	if key := nameOf(name).key; s == nil && key != "" && !r.ignored[key] && (len(r.byKey) < mostImplied || e.Type == events.TypeOf(&events.CodexNoted{})) {
		s = r.enter(name, e)
		r.spell(s)
	}
	if s != nil {
		r.vouch(s, e)
	}
	return s
}

// takeRemark goes through notes and lore, once all other names are known.
func (r *Roster) takeRemark(e *projections.Entry) {
	if r.isAhead(e) {
		return
	}
	if noted, is := e.Data.(*events.CodexNoted); is {
		s := r.byID[noted.Subject]
		if s == nil {
			s = r.implied(noted.Name, own, e)
		}
		if s != nil {
			s.notes = append(s.notes, Note{Seq: e.Seq, Text: noted.Text, Secret: e.Secret})
		}
	} else if topicOf := Lore[e.Type]; topicOf != nil {
		const longest = 100
		topic := strings.TrimSpace(wikilink.Plain(topicOf(e.Event)))
		if len(topic) > longest || !nameOf(topic).isPlausible && r.find(topic, loose) == nil {
			return
		}
		if s := r.implied(topic, loose, e); s != nil {
			s.lore = append(s.lore, e.Seq)
		}
	}
}
