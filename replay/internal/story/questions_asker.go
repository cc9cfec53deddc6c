package story

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/describe"
	"github.com/skald-journal/skald/replay/internal/english"
)

// The kinds of question.
const (
	lacksDeath    = "death"
	lacksEnding   = "ending"
	lacksSentence = "fragment"
	lacksPronouns = "pronouns"
	lacksOutcome  = "roll"
	lacksScene    = "scene"
)

// A Lack is a place where the story is thin, with the question that would fill it.
type Lack struct {
	// After is the seq that the answer follows, if that is later than the event asked about.
	After uint64
	// Hero is the id of the character concerned, whose player is asked.
	Hero string
	// Weight is how much an answer would help: about 100 for a hero's death, and 15 for the look of a place.
	Weight int

	kind, text, passage, draft string
	// seq is the event asked about, beat the one that begins its beat, and place where the answer is read.
	seq, beat, place uint64
	// isHeros is set if the hero is the subject of an answer that has none.
	isHeros bool
	scene   *scene
	seat    projections.Seat
}

// An Asker finds what one session lacks, and words the questions.
type Asker struct {
	Teller
	// Later are the beats that follow the one being asked about, in its scene.
	Later   []*Beat
	chapter *chapter
	// read has the session's entries in reading order, and readAt their places in it by seq.
	read   []placedEntry
	readAt map[uint64]int
}

type placedEntry struct {
	*Entry
	scene *scene
	// movesOn is set if it begins something new, so that later words are not about what came before.
	movesOn bool
}

func newAsker(t Teller, c *chapter) Asker {
	a := Asker{Teller: t, chapter: c, readAt: map[uint64]int{}}
	for _, s := range c.scenes {
		setPieces := map[uint64]bool{}
		for _, b := range s.beats {
			setPieces[b.Seq] = b.shape().SetPiece
		}
		for i, e := range s.entries {
			a.readAt[e.Seq] = len(a.read)
			a.read = append(a.read, placedEntry{Entry: e, scene: s, movesOn: e.Roll() != nil || setPieces[e.Seq] || i == 0 && s.isFramed()})
		}
	}
	return a
}

// wordsAfter returns the table's narration from an event on, until play moves on.
func (a Asker) wordsAfter(e *Entry) (words []*Entry) {
	const most = 4
	at, found := a.readAt[e.Seq]
	for i := at + 1; found && i < len(a.read) && len(words) < most; i++ {
		next := a.read[i]
		if next.movesOn && next.First != e.First {
			break
		}
		if gistOf(next.Entry).Narrates && ownWords(next.Entry) != "" {
			words = append(words, next.Entry)
		}
	}
	return words
}

func ownWords(e *Entry) string {
	for _, text := range e.Texts() {
		if text.Field == "text" && text.Free {
			return text.Value
		}
	}
	return ""
}

// IsRecounted reports whether the table went on to say what came of an event. A word or two says too little.
func (a Asker) IsRecounted(e *Entry) bool {
	return slices.ContainsFunc(a.wordsAfter(e), func(told *Entry) bool {
		// An answer is about its own moment, unless it puts a note that was already here into a sentence.
		asked := a.Find(answeredBy(told))
		return english.Recounts(ownWords(told)) && (asked == nil || ownWords(asked) != "")
	})
}

// Called names a party to someone who has not just read of it.
func Called(p Party) string {
	const most = 4
	var listed []string
	for _, s := range p {
		name := s.short
		if s.noun != "" {
			name = "the " + s.noun
		}
		if s.Count > 0 && s.Count < s.Size {
			name = english.Number(s.Count) + " of " + name
		}
		listed = append(listed, name)
	}
	if len(listed) > most {
		listed = append(listed[:most-1], "others")
	}
	return english.List(listed)
}

// lack words a question as where it was, what happened, and what is wanted.
func (a Asker) lack(kind string, e *Entry, fact, wanted string) Lack {
	if where := a.sceneName(e); where != "" {
		fact = "in " + where + ", " + fact
	}
	return Lack{kind: kind, seq: e.Seq, text: english.Stopped(english.SentenceCase(fact)) + " " + wanted}
}

// sceneName returns what the table called an event's scene, or "". A found fight's title would only repeat its foes.
func (a Asker) sceneName(e *Entry) string {
	at, found := a.readAt[e.Seq]
	if !found {
		return ""
	}
	s := a.read[at].scene
	name := s.title
	if framed, is := s.entries[0].Data.(*events.SceneFramed); is {
		name = cmp.Or(name, a.placeName(framed))
	}
	if name == "" || len(s.beats) > 0 && s.beats[0].ID == s.id && s.beats[0].Action != nil {
		return ""
	}
	return describe.Excerpt(name)
}

// Death asks how someone died, unless the table has said so just before or after. The killer may be nobody.
func (a Asker) Death(e *Entry, victim, killer Party) []Lack {
	if len(victim) == 0 || a.isMourned(e, victim) {
		return nil
	}
	l := a.lack(lacksDeath, e, Called(victim)+" died", "How?")
	switch dead := victim[0]; {
	case dead.Hero || dead.Side == events.SideParty:
		if len(killer) > 0 {
			l = a.lack(lacksDeath, e, Called(killer)+" killed "+Called(victim), "What were "+english.Possessive(dead.short, false)+" last moments?")
		}
		l.Hero, l.isHeros, l.Weight = dead.ID, true, 100
		return []Lack{l}
	case len(killer) > 0:
		l = a.lack(lacksDeath, e, Called(killer)+" killed "+Called(victim), "How did "+Called(killer)+" do it?")
		l.Hero, l.isHeros = killer[0].ID, killer[0].Hero
	}
	if l.Weight = 45; victim[0].Size == 1 && (victim[0].Proper || victim[0].role.Notable) {
		l.Weight = 75
	}
	return []Lack{l}
}

func (a Asker) isMourned(e *Entry, victim Party) bool {
	near := a.wordsAfter(e)
	if at := a.readAt[e.First]; at > 0 && gistOf(a.read[at-1].Entry).Narrates {
		if before := ownWords(a.read[at-1].Entry); english.TellsDeath(before) && victim.IsNamedIn(before) {
			return true
		}
	}
	return slices.ContainsFunc(near, func(told *Entry) bool {
		words := ownWords(told)
		// An answer about the same blow does for a foe, but a hero's death deserves its own.
		isAnswer := answeredBy(told) != 0 && a.source.rootOf(told.Seq) == e.Last && !victim[0].Hero
		return isAnswer || english.Recounts(words) && victim.IsNamedIn(words) || gistOf(told).Kills == "" && english.TellsDeath(words)
	})
}

// Ending asks how a fight ended. The winner is SideParty, SideFoes or unknown, and the foes may be unknown too.
func (a Asker) Ending(b *Beat, e *Entry, party, foes Party, winner string) Lack {
	verb := cmp.Or(map[string]string{events.SideParty: "beat", events.SideFoes: "lost to"}[winner], "fought")
	fact := fmt.Sprint(Called(party), " ", verb, " ", Called(foes))
	if len(party) == 0 || len(foes) == 0 {
		fact = cmp.Or(Called(slices.Concat(party, foes)), "somebody") + " had a fight"
	}
	l := a.lack(lacksEnding, e, fact, "How did it end?")
	if l.Weight = 55 + 2*min(b.Weight, 10); len(party) == 1 {
		l.Hero = party[0].ID
	}
	return l
}

// Outcome asks about a roll that the story can give only a verdict on. The fact follows the name of who rolled.
func (a Asker) Outcome(b *Beat, e *Entry, who Party, fact, wanted string) Lack {
	l := a.lack(lacksOutcome, e, Called(who)+" "+fact, wanted)
	l.Hero, l.isHeros, l.Weight = who[0].ID, len(who) == 1, 30+3*min(b.Weight, 8)
	return l
}

// seatFor returns the first of some seats that a player still holds, or else the GM's.
func (a Asker) seatFor(ids ...string) projections.Seat {
	for _, id := range ids {
		if seat, found := a.State.FindSeat(id); found && id != "" && !seat.Revoked && seat.Role == events.Player {
			return seat
		}
	}
	return a.State.GM()
}
