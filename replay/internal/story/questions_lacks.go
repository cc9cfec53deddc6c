package story

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/encounters"
	"github.com/skald-journal/skald/replay/internal/english"
)

// lacks returns all that could be asked of the session, and has not been answered, rewritten or cut.
func (a Asker) lacks(told []book.Paragraph) (open []Lack) {
	notes, tellings := jottingsIn(told), map[uint64]book.Paragraph{}
	// A later paragraph that cites an event only recalls it.
	for _, p := range slices.Backward(told) {
		for _, seq := range p.Events {
			tellings[seq] = p
		}
	}
	for _, l := range slices.Concat(a.beatLacks(), a.fragments(notes)) {
		at, isHere := a.readAt[l.seq]
		passage, isNarrators := a.passageOf(l, tellings)
		if !isHere || !isNarrators || a.IsAnswered(l.seq) {
			continue
		}
		// Whatever is asked of an event, the answer takes the place of its note.
		e := a.read[at]
		l.scene, l.passage, l.draft, l.seat = e.scene, passage, notes[l.seq], a.seatFor(a.Cast.Of(l.Hero).Seat)
		if l.kind == lacksSentence {
			l.seat = a.seatFor(e.Seat, l.seat.ID)
		} else {
			l.place = a.Find(max(l.After, l.seq)).Last
		}
		open = append(open, l)
	}
	return append(open, a.pronounLacks(told)...)
}

// passageOf returns the paragraph that tells a lack's moment, and whether it is still the narrator's.
// The moment itself may go untold, so it looks back as far as the start of the beat.
func (a Asker) passageOf(l Lack, tellings map[uint64]book.Paragraph) (text string, isNarrators bool) {
	for seq := max(l.After, l.seq); seq >= cmp.Or(l.beat, l.seq); seq-- {
		if p, isTold := tellings[seq]; isTold || a.Rewrites[seq] != nil {
			return p.Text, p.RewriteAt == 0 && a.Rewrites[seq] == nil
		}
	}
	return "", true
}

func (a Asker) beatLacks() (all []Lack) {
	for _, s := range a.chapter.scenes {
		all = append(all, a.bareScene(s)...)
		for i, b := range s.beats {
			if a.Later = s.beats[i+1:]; a.source.isStopped() {
				return nil
			}
			lacks := a.entryLacks(b)
			for _, game := range Games {
				if game.Ask != nil {
					lacks = append(lacks, game.Ask(a, b)...)
				}
			}
			for _, l := range lacks {
				l.beat = b.Seq
				all = append(all, l)
			}
		}
	}
	return all
}

// entryLacks asks about what every game has.
func (a Asker) entryLacks(b *Beat) []Lack {
	switch data := b.Data.(type) {
	case *events.CharacterDied:
		if data.Text == "" {
			return a.Death(b.Entry, a.Cast.Party(data.Character), nil)
		}
	case *events.DiceRolled:
		return a.freakRoll(b, data)
	}
	return nil
}

// freakRoll asks about a hero's free roll that fell as high or as low as it could, which a table remembers. Blows are their fight's.
func (a Asker) freakRoll(b *Beat, roll *events.DiceRolled) []Lack {
	who, act, fell := a.Cast.Party(roll.Character), encounters.ReadLabel(roll.For), extremeOf(roll.Dice)
	if roll.Act != nil {
		act = *roll.Act
	}
	if fell == "" || b.OOC || len(who) == 0 || !who[0].isLead() || act.Kind != "" && act.Kind != events.ActCheck || a.IsRecounted(b.Entry) {
		return nil
	}
	if label := cmp.Or(act.With, roll.For); label != "" {
		return []Lack{a.Outcome(b, b.Entry, who, "rolled "+fell+" for "+describe.Excerpt(label), "What came of it?")}
	}
	return []Lack{a.Outcome(b, b.Entry, who, "rolled "+fell, "What was it for, and what came of it?")}
}

// extremeOf words dice that all show their highest face or all their lowest, against odds of 1 in 20 or longer.
func extremeOf(dice []events.Die) string {
	const rare = 20
	dice = slices.DeleteFunc(slices.Clone(dice), func(die events.Die) bool { return die.Dropped || die.Rerolled || die.Card != "" })
	ways, highest, lowest := 1, true, true
	for _, die := range dice {
		ways, highest, lowest = min(ways*min(die.Sides, rare), rare), highest && die.Face == die.Sides, lowest && die.Face == 1
	}
	switch {
	case ways < rare || !highest && !lowest:
		return ""
	case len(dice) == 1:
		return fmt.Sprint("a natural ", dice[0].Face)
	case highest:
		return "as high as the dice go"
	}
	return "as low as the dice go"
}

// bareScene asks about a scene that the table gave only a title, and did not go on to describe.
func (a Asker) bareScene(s *scene) []Lack {
	if !s.isFramed() {
		return nil
	}
	first := s.entries[0]
	name := a.sceneName(first)
	if name == "" || first.ID != s.id || ownWords(first) != "" || a.IsRecounted(first) {
		return nil
	}
	l := Lack{kind: lacksScene, seq: first.Seq, text: "The scene " + name + " has only a title. What happened there?", Weight: 40}
	if slices.ContainsFunc(s.entries[1:], func(e *Entry) bool { return e.Roll() != nil || begins(e) && ownWords(e) != "" }) {
		l.text, l.Weight = "The scene "+name+" opens with only a title. What was there to see, hear or smell?", 15
	}
	return []Lack{l}
}

// jottingsIn returns the words that the narrator could not make sentences of, by their events.
func jottingsIn(told []book.Paragraph) map[uint64]string {
	notes := map[uint64]string{}
	for _, p := range told {
		for _, note := range p.Jottings {
			notes[note.Seq] += prose.When(notes[note.Seq] != "", "; ") + note.Text
		}
	}
	return notes
}

// fragments asks for a sentence in place of each note. A terse answer is not asked about in its turn.
func (a Asker) fragments(notes map[uint64]string) (lacks []Lack) {
	for _, e := range a.read {
		words := notes[e.Seq]
		if words == "" || answeredBy(e.Entry) != 0 {
			continue
		}
		hero, whose := doerIn(e.Entry), "a note"
		if hero != "" {
			whose += " for " + Called(a.Cast.Party(hero))
		}
		l := a.lack(lacksSentence, e.Entry, whose+" says "+describe.Excerpt(words), "Who did what, in a whole sentence?")
		// The longer a note is, the more of the story is locked up in it.
		l.Hero, l.Weight = hero, 40+2*min(len(strings.Fields(words)), 10)+2*Consequence(e.Entry)
		lacks = append(lacks, l)
	}
	return lacks
}

func doerIn(e *Entry) string {
	id := e.Speaker().Character
	for _, game := range Games {
		if game.Doer != nil {
			id = cmp.Or(id, game.Doer(e))
		}
	}
	return id
}

// isLead reports whether the story is about someone. In a game without rules the GM may have made them all.
func (f *Figure) isLead() bool { return f.Hero || f.opens || f.Side == events.SideParty }

// pronounLacks weighs each hero without pronouns by how often the chapter has to repeat the name.
func (a Asker) pronounLacks(told []book.Paragraph) (lacks []Lack) {
	for _, f := range a.Cast.All {
		if !f.isLead() || f.Pronouns != "" || f.Plural || a.State.Character(f.ID) == nil {
			continue
		}
		named := 0
		for _, p := range told {
			if name := english.Bare(f.short); english.Mentions(p.Text, name) {
				named += max(strings.Count(p.Text, name), 1)
			}
		}
		if named > 0 {
			text := "The story can only call " + Called(Party{{Figure: f}}) + " by name. Which pronoun should it use?"
			lacks = append(lacks, Lack{kind: lacksPronouns, seq: f.Made, text: text, Hero: f.ID, Weight: 45 + 3*min(named, 10), seat: a.seatFor(f.Seat)})
		}
	}
	return lacks
}
