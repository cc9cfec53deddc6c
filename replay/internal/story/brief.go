package story

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/retelling"
)

// A Fact is one thing that happened, in plain words that owe nothing to a voice.
type Fact struct {
	// Seqs are the events that it tells. The first names it, and no other fact may begin with that one.
	Seqs   []uint64
	Needed bool
	// People did it or had it done to them, and Dead die of it.
	People, Dead []*Figure
	returned     []*Figure
	speaker      *Figure
	// typed are the table's own words among its sentences.
	sentences, typed []string
	// scene and spot are where it is read.
	scene int
	spot  spot
}

// State begins a fact about one event.
func State(e *Entry, needed bool, people ...*Figure) Fact {
	return Fact{Seqs: []uint64{e.Seq}, Needed: needed, People: people}
}

// Saying adds a sentence of Skald's, in the past tense and without its full stop.
func (f Fact) Saying(format string, args ...any) Fact {
	sentence := prose.Capitalise(fmt.Sprintf(format, args...))
	if !strings.HasSuffix(sentence, "”") {
		sentence = english.Stopped(sentence)
	}
	f.sentences = append(slices.Clip(f.sentences), sentence)
	return f
}

// Quoting adds the table's words after a label, if there are any.
func (f Fact) Quoting(label, typed string) Fact {
	if typed = retelling.Flatten(typed); typed == "" {
		return f
	}
	f.typed = append(slices.Clip(f.typed), typed)
	return f.Saying("%s: %s", label, typed)
}

// And makes one fact of two that begin with the same event.
func (f Fact) And(other Fact) Fact {
	f.Seqs, f.People, f.Dead = slices.Concat(f.Seqs, other.Seqs[1:]), slices.Concat(f.People, other.People), slices.Concat(f.Dead, other.Dead)
	f.sentences, f.typed = slices.Concat(f.sentences, other.sentences), slices.Concat(f.typed, other.typed)
	return f
}

// Called is what a brief calls someone, or one of a group.
func (t Teller) Called(id string) string {
	f := t.Cast.Of(id)
	return prose.When(f.Size > 1, "one of ") + f.Label()
}

// Label is what a brief calls a figure as a whole.
func (f *Figure) Label() string {
	if f.noun == "" {
		return f.Name
	}
	return "the " + f.noun
}

// Figures returns those of some characters, each once.
func (t Teller) Figures(ids ...string) (figures []*Figure) {
	for _, share := range t.Cast.Party(ids...) {
		figures = append(figures, share.Figure)
	}
	return figures
}

// Labels lists figures as a sentence does.
func Labels(figures []*Figure) string {
	var labels []string
	for _, f := range figures {
		labels = append(labels, f.Label())
	}
	return names.List(labels, "and")
}

// facts returns a chapter's, in reading order. Secrets have none, so both editions have the same.
func (t Teller) facts(c *chapter) []Fact {
	var all []Fact
	claimed := map[uint64]bool{}
	for i, s := range c.scenes {
		first := len(all)
		for _, b := range slices.Concat(s.beats, s.added) {
			if b.Secret || t.source.isStopped() {
				continue
			}
			var found []Fact
			for _, game := range Games {
				if game.Facts != nil {
					found = append(found, game.Facts(t, b)...)
				}
			}
			for _, f := range append(found, t.sharedFact(b)) {
				if len(f.sentences) == 0 || claimed[f.Seqs[0]] {
					continue
				}
				for _, seq := range f.Seqs {
					claimed[seq] = true
				}
				if f.scene, f.spot = i, (spot{seq: f.Seqs[0]}); b.isLate() {
					f.spot = b.late
				}
				all = append(all, f)
			}
		}
		slices.SortStableFunc(all[first:], func(a, b Fact) int { return a.spot.compare(b.spot) })
	}
	return t.asRewritten(all)
}

// asRewritten drops what the table has cut, and puts its own words in place of what it has rewritten.
func (t Teller) asRewritten(facts []Fact) (kept []Fact) {
	placeOf := map[*Entry]int{}
	for _, f := range facts {
		untouched := slices.DeleteFunc(slices.Clone(f.Seqs), func(seq uint64) bool { return t.Rewrites[seq] != nil })
		if len(untouched) == len(f.Seqs) {
			kept = append(kept, f)
		}
		// The narrator may have given one fact several paragraphs.
		var own *Fact
		for _, seq := range f.Seqs {
			rewrite := t.Rewrites[seq]
			if rewrite == nil || isCut(rewrite) {
				continue
			}
			if _, found := placeOf[rewrite]; !found {
				data := rewrite.Data.(*events.ParagraphRewritten)
				words := Fact{Seqs: slices.Concat([]uint64{seq, rewrite.Seq}, data.Seqs), Needed: true, scene: f.scene, spot: f.spot}
				placeOf[rewrite], kept = len(kept), append(kept, words.Quoting("As the table wrote it", data.Text))
			}
			own = &kept[placeOf[rewrite]]
		}
		if own != nil {
			own.Seqs, own.Dead, own.returned = append(own.Seqs, untouched...), append(own.Dead, f.Dead...), append(own.returned, f.returned...)
		}
	}
	return kept
}

// Session returns one of the players' edition, whoever asks. It is a number, or "last".
func Session(view *projections.View, session string) (*retelling.Session, error) {
	one, err := openSession(view, session)
	if err != nil {
		return nil, err
	}
	told, whole := one.session(one.asked), one.whole
	// Newcomers who were made after it ended open the next.
	if next := one.asked.number + 1 - whole[0].number; next < len(whole) {
		for _, b := range whole[next].scenes[0].beats {
			delete(told.Events, b.Seq)
		}
	}
	return told, one.source.err
}

func (t Teller) session(c *chapter) *retelling.Session {
	out := &retelling.Session{Campaign: retelling.Flatten(t.State.Title), Title: retelling.Flatten(c.title), Number: c.number, Events: map[uint64]bool{}}
	for seq := range c.places() {
		out.Events[seq] = true
	}
	var opening *Beat
	var last uint64
	for _, s := range c.scenes {
		out.Scenes = append(out.Scenes, retelling.Flatten(s.title))
		if len(s.beats) > 0 {
			opening, last = cmp.Or(opening, s.beats[0]), max(last, s.beats[len(s.beats)-1].Seq)
		}
	}
	// Those who are no characters are made anew wherever they are met, and are known by name.
	known := map[string]*retelling.Person{}
	people := func(figures ...*Figure) (found []*retelling.Person) {
		for _, f := range figures {
			key := cmp.Or(f.ID, f.Label())
			if known[key] == nil {
				known[key] = personOf(f)
				known[key].WasDead, known[key].IsNew = opening != nil && opening.IsDead(f), opening != nil && f.Made >= opening.Seq
				out.Cast = append(out.Cast, known[key])
			}
			found = append(found, known[key])
		}
		return found
	}
	for _, f := range t.Cast.All {
		if f.Made <= last {
			people(f)
		}
	}
	for _, f := range t.facts(c) {
		b := retelling.Beat{
			BriefBeat: retelling.BriefBeat{ID: fmt.Sprint("b", f.Seqs[0]), Text: retelling.Flatten(strings.Join(f.sentences, " ")), Needed: f.Needed},
			Words:     strings.Join(f.typed, "\n"), Scene: f.scene, Events: f.Seqs, People: people(f.People...), Dead: people(f.Dead...), Returned: people(f.returned...),
		}
		if f.speaker != nil {
			b.Speaker = people(f.speaker)[0]
		}
		out.Beats = append(out.Beats, b)
	}
	return out
}

func personOf(f *Figure) *retelling.Person {
	var skills []string
	for _, ability := range f.Abilities {
		skills = append(skills, ability.Name)
	}
	about := []string{
		f.About, prose.When(f.Size > 1, english.Number(f.Size)+" of them"), f.role.Calling, prose.When(f.Trait != "", "by nature: "+f.Trait),
		prose.When(len(skills) > 0, "known for: "+strings.Join(skills, ", ")), prose.When(f.Wants != "", "wants: "+f.Wants),
	}
	return &retelling.Person{
		BriefPerson: retelling.BriefPerson{
			Name: f.Label(), Pronouns: cmp.Or(prose.When(f.Plural, "they"), f.Pronouns), Hero: f.Hero || f.opens || f.Side == events.SideParty,
			About: retelling.Flatten(strings.Join(slices.DeleteFunc(about, func(part string) bool { return part == "" }), "; ")),
		},
		Proper: f.noun == "" && f.Name != "someone", Size: f.Size, Description: f.About,
	}
}
