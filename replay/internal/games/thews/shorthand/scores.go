package shorthand

import (
	"slices"

	"github.com/skald-journal/skald/projections"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/notes"
)

const (
	dangerWords = "dangerous danger"
	fightWords  = "fight fights fighting fought combat"
	kindWords   = dangerWords + " " + fightWords + " lore competing contest"
	topicWords  = "on about re"
	rerollWords = "reroll rerolls rerolled re-roll re-rolls re-rolled"
	// joiners may stand between a name and its result.
	joiners = "-> = : gets got a an with w " + notes.Rolled
	// fillers say nothing, among results, that the roll's own record does not.
	fillers = "and the but then to he she they his her their token spends uses burns trait comes up highest die"
	// highest is above any d20 with its bonuses.
	highest = 30
)

// A score is one result in a line.
type score struct {
	who *projections.Character
	// stranger is the name of a foe who is no character yet.
	stranger notes.Phrase
	notes.Word
	// start and end bound its words.
	start, end int
	// answers is set if it follows "vs".
	answers, isReroll, isAgainstTrait bool
	deed                              notes.Phrase
}

func (s score) isFoes() bool {
	return s.who != nil && !isHero(s.who) || s.who == nil && (s.answers || s.stranger.Len() > 0)
}

// scoreAt reads the number at a place as a result, if it is written as one. Before are the line's earlier ones.
func scoreAt(r *notes.Reader, line notes.Phrase, at int, before []score) (s score, is bool) {
	s = score{Word: line.At(at), start: at, end: at + 1}
	floor := 0
	if len(before) > 0 {
		floor = before[len(before)-1].end
	}
	for ; s.start > floor && isJoiner(line.At(s.start-1)); s.start-- {
		s.isAgainstTrait = s.isAgainstTrait || line.At(s.start-1).Sides() == 20
	}
	isMarked := line.Cut(s.start, at).Has("-> "+notes.Rolled) || s.isAgainstTrait
	clause := max(line.Start(s.start, notes.ClauseEnds+" :"), floor)
	if who, start := r.NamedBefore(line.Cut(floor, s.start), s.start-floor); who != nil && !line.At(floor+start-1).Is(spendWords) &&
		// In "Mox v Odo 11 v 5", the 11 is not Odo's.
		(len(before) > 0 || !line.At(start-1).Is(notes.Versus) || !line.At(at+1).Is(notes.Versus)) {
		s.who, s.start = who, floor+start
	}
	// "17 vs her 10" and "3 to his 8" are as good as "17 vs 10".
	link := line.Cut(floor, s.start).Trim()
	s.answers = len(before) > 0 && (link.Len() == 1 && link.At(0).Is(notes.Versus) || link.Len() == 2 && isAnswer(link, 0))
	if s.answers {
		s.start = floor + line.Cut(floor, s.start).PlaceOf(link) + 1
	}
	s.isReroll = line.Cut(max(floor, s.start-5), at).Has(rerollWords) || len(before) > 0 && line.Cut(floor, at).Len() <= 5 && line.Cut(floor, at).Has("token")
	next := line.At(s.end)
	opposes := (next.Is(notes.Versus) || isAnswer(line, s.end)) && slices.ContainsFunc(line.Cut(s.end, s.end+5).Words, func(w notes.Word) bool { return w.Kind == notes.Number })
	isListed := len(before) > 0 && s.who != nil && s.start == clause && line.At(s.end+1).Kind == notes.Mark && !english.IsPlural(next.Key)
	// With no name before it, "3 guards" is a count.
	isCount := s.who == nil && !isMarked && !s.isReroll && english.IsPlural(next.Key) && next.Kind == notes.Letters && !next.Is(spendWords+" "+notes.Verdicts+" "+rerollWords)
	if !opposes && !s.answers && !isListed && (isCount || !isClosed(r, line, s.end)) || s.Value > highest {
		return s, false
	}
	if next.Is(notes.Verdicts) && line.At(s.end+1).Kind == notes.Mark {
		s.end++
	}
	if s.answers && s.who == nil && line.At(s.end+1).Kind == notes.Mark && !isClosed(r, line, s.end) && isFoesName(r, line.Cut(s.end, s.end+1)) {
		s.stranger, s.end = line.Cut(s.end, s.end+1), s.end+1
	}
	if s.who != nil || s.answers || s.isReroll {
		// "Gives Mox 2" is no roll.
		return s, s.answers || s.isReroll || opposes || isMarked || s.start == clause || line.At(s.start-1).Is("and + but then "+kindWords) || line.Has(kindWords)
	}
	words := line.Cut(clause, s.start)
	isKind := line.Cut(0, at).Has(kindWords)
	if name := words.From(words.Find(notes.Versus) + 1); len(before) > 0 && line.Cut(floor, clause).IsBlank() && isFoesName(r, name) &&
		(words.Has(notes.Versus) || !before[len(before)-1].isFoes() && !line.Has(dangerWords+" lore")) {
		s.stranger, s.start = name, clause
		return s, true
	}
	if who, length := r.Named(words, 0); isHero(who) && len(before) > 0 && !words.Has(spendWords) && (opposes || isMarked || words.Len() <= length+2 && isKind) {
		s.who, s.deed, s.start = who, words.From(length), clause
		return s, true
	}
	return s, opposes || isMarked && !words.Has(spendWords) || isKind && len(before) == 0 && (words.Len() == 0 || words.Has(kindWords) || len(r.Everyone(words)) > 0 && !words.Has(spendWords))
}

func isAnswer(p notes.Phrase, at int) bool {
	return p.At(at).Is(notes.Versus+" to") && p.At(at+1).Is("his her their its")
}

func isJoiner(w notes.Word) bool { return w.Is(joiners) || w.Kind == notes.Dice }

// isClosed reports whether what follows a number shows that it counts nothing, as that in "gets 3 gems" does.
func isClosed(r *notes.Reader, line notes.Phrase, at int) bool {
	next := line.At(at)
	if who, _ := r.Named(line, at); who != nil {
		return who.Proper || slices.ContainsFunc(line.Cut(at, at+4).Words, func(w notes.Word) bool { return w.Kind == notes.Number })
	}
	return next.Kind == notes.Mark && !next.Is("% '") && line.At(at+1).Kind != notes.Number || next.Is(", . ; - ->") || next.Kind == notes.Signed ||
		next.Is(notes.Verdicts+" "+spendWords+" "+rerollWords+" and but so") || next.Kind == notes.Letters && english.Predicate(next.Key+" it")
}

func isFoesName(r *notes.Reader, name notes.Phrase) bool {
	return name.Len() > 0 && notes.NameStart(name, name.Len()) == name.Find("the")+1 && !name.Has(spendWords+" "+kindWords+" degrees degree margin by total") && len(r.Everyone(name)) == 0
}

// throwsIn cuts a line into its conflicts.
func throwsIn(r *notes.Reader, line notes.Phrase) (throws []*throw) {
	var scores []score
	for at, w := range line.Words {
		if w.Kind != notes.Number || len(scores) > 0 && at < scores[len(scores)-1].end || line.IsBracketed(at) {
			continue
		}
		if s, is := scoreAt(r, line, at, scores); is {
			scores = append(scores, s)
		}
	}
	isOpposed := slices.ContainsFunc(scores, score.isFoes)
	start := 0
	for len(scores) > 0 {
		length := 1
		for length < len(scores) && goesWith(line, scores[:length], scores[length], isOpposed || scores[length].answers) {
			length++
		}
		t, end := &throw{line: line, scores: scores[:length], lead: line.Cut(start, scores[0].start)}, line.Len()
		for i, s := range t.scores[1:] {
			t.between = append(t.between, line.Cut(t.scores[i].end, s.start))
		}
		last := t.scores[length-1].end
		if scores = scores[length:]; len(scores) > 0 {
			// The next one's lead is its own sentence, if that began after this one's scores.
			if end = line.Start(scores[0].start, notes.SentenceEnds); end <= last {
				end = max(line.Start(scores[0].start, notes.ClauseEnds), last)
			}
		}
		t.tail, start = line.Cut(last, end), end
		if throws = append(throws, t); len(throws) > 1 {
			t.earlier = throws[len(throws)-2]
		}
	}
	return throws
}

// goesWith reports whether a score is of the same conflict as some before it. Unopposed, each hero has their own.
func goesWith(line notes.Phrase, run []score, next score, isOpposed bool) bool {
	if next.isReroll {
		return true
	}
	isRepeat := slices.ContainsFunc(run, func(s score) bool {
		return s.who == next.who && s.isFoes() == next.isFoes() && s.stranger.Text() == next.stranger.Text()
	})
	hasBoth := slices.ContainsFunc(run, score.isFoes) && slices.ContainsFunc(run, func(s score) bool { return !s.isFoes() })
	isApart := line.Cut(run[len(run)-1].end, next.start).Trim().Len() > 1
	return isOpposed && !isRepeat && (!hasBoth || !isApart && !line.At(next.end).Is(notes.Versus))
}
