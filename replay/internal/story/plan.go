package story

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
)

// A paragraph is the lines that go together. Late entries aside, no two open ones have overlapping
// ranges of events, so a range names one for good, whatever is played later.
type paragraph struct {
	lines       []*Line
	first, last uint64
	// since, if set, is an earlier event that its id takes in.
	since  uint64
	secret bool
	// name is the id of a paragraph that tells no events of its own.
	name string
	// rewrite is the table's own version, or nil.
	rewrite *Entry
}

func (p *paragraph) id() string {
	switch {
	case p.name != "":
		return p.name
	case p.rewrite != nil:
		return p.rewrite.Data.(*events.ParagraphRewritten).Paragraph
	}
	return fmt.Sprintf("p%d-%d", cmp.Or(p.since, p.first), p.last)
}

func (p *paragraph) add(l *Line) {
	if len(p.lines) == 0 {
		p.first, p.secret, p.rewrite = l.At, l.beat != nil && l.beat.Secret, l.rewrite
	}
	p.lines = append(p.lines, l)
	if l.Form != Silent {
		p.first, p.last = min(p.first, l.At), max(p.last, l.At, l.Until)
	}
}

// worded returns the lines that have words.
func (p *paragraph) worded() []*Line {
	return slices.DeleteFunc(slices.Clone(p.lines), func(l *Line) bool { return l.Form == Silent })
}

func (p *paragraph) length() int {
	words := 0
	for _, l := range p.lines {
		words += l.length()
	}
	return words
}

// A passage is a scene as it will be told, and a part is a chapter.
type (
	passage struct {
		title string
		// framed is set if the scene begins here, so that its title stands even over nothing.
		framed     bool
		paragraphs []*paragraph
	}
	part struct {
		*chapter
		passages []passage
	}
)

// plan lays the chapters out in paragraphs.
func plan(t Teller, chapters []*chapter, options Options) []part {
	var parts []part
	for _, c := range chapters {
		p, t := part{chapter: c}, t
		t.Cast.Names, t.errands, t.isProse, t.isJotted = t.Cast.Names.AsOf(c.end).Learning(c.words), map[string]english.Errand{}, c.isProse, c.isJotted
		for i, s := range c.scenes {
			lines := t.sceneLines(s)
			if i == 0 && c.number == 1 && options.Scene == "" && !options.Recap {
				lines = append(t.opening(), lines...)
			}
			p.passages = append(p.passages, passage{title: t.heading(s.title), framed: s.isFramed(), paragraphs: t.paragraphs(t.retold.leaves(s, t.keepRewrites(s, lines)))})
		}
		parts = append(parts, p)
	}
	if !options.IsWholeBook() {
		return parts
	}
	if ending := t.ending(parts); ending != nil {
		last := len(parts) - 1
		for last > 0 && !parts[last].tellsAnything(options) {
			last--
		}
		parts[last].passages = append(parts[last].passages, passage{paragraphs: []*paragraph{ending}})
	}
	return parts
}

func (p part) tellsAnything(options Options) bool {
	return slices.ContainsFunc(p.passages, func(s passage) bool {
		return s.framed && s.title != "" || slices.ContainsFunc(s.paragraphs, func(p *paragraph) bool { return options.Mechanics == Notes || len(p.worded()) > 0 })
	})
}

// chaptersTold counts the sessions that the whole book has a chapter for. It tells each only as far as its first line.
func (t Teller) chaptersTold(sessions []*chapter, mechanics Mechanics) (told int) {
	isTold := func(b *Beat) bool {
		return slices.ContainsFunc(t.tell(b, nil), func(l *Line) bool { return l.Form != Silent || mechanics == Notes })
	}
	for _, c := range sessions {
		if c.number == 1 && t.opening() != nil ||
			slices.ContainsFunc(c.scenes, func(s *scene) bool {
				return s.isFramed() && s.title != "" || slices.ContainsFunc(slices.Concat(s.beats, s.added), isTold)
			}) {
			told++
		}
	}
	return told
}

// sceneLines tells a scene's beats, and lets what the table said in the midst of an action come where it was said.
func (t Teller) sceneLines(s *scene) []*Line {
	var lines []*Line
	var starts []uint64
	var before *Beat
	for _, b := range s.beats {
		if t.source.isStopped() {
			return nil
		}
		told := t.tell(b, before)
		if !b.Secret && slices.ContainsFunc(told, func(l *Line) bool { return l.Form != Silent }) {
			starts, before = append(starts, b.Seq), b
		}
		lines = append(lines, told...)
	}
	added := t.addedLines(s)
	if isFilled := slices.ContainsFunc(added, func(l *Line) bool { return !l.beat.Secret }); !isFilled && len(starts) == 1 && slices.ContainsFunc(lines, func(l *Line) bool { return l.Moment == "resume" }) {
		return append(slices.DeleteFunc(lines, func(l *Line) bool { return l.Moment == "resume" }), added...)
	}
	place := func(l *Line) int {
		latest := sort.Search(len(starts), func(i int) bool { return starts[i] > l.At }) - 1
		if latest >= 0 && starts[latest] == l.beat.Seq {
			return 2 * latest
		}
		return 2*latest + 1
	}
	slices.SortStableFunc(lines, func(a, b *Line) int { return cmp.Compare(place(a), place(b)) })
	return append(lines, added...)
}

// keepRewrites adds a line for each rewrite of which the narrator has nothing to say, lest the table's words go with its own.
func (t Teller) keepRewrites(s *scene, lines []*Line) []*Line {
	if len(t.Rewrites) == 0 {
		return lines
	}
	told := map[*Entry]bool{nil: true}
	for _, l := range lines {
		if l.Form != Silent {
			told[t.Rewrites[l.At]] = true
		}
	}
	for _, e := range s.entries {
		rewrite := t.Rewrites[e.Seq]
		at := sort.Search(len(s.beats), func(i int) bool { return s.beats[i].Seq > e.Seq }) - 1
		if told[rewrite] || at < 0 {
			continue
		}
		l := Say("", e.Seq)
		l.beat, l.Optional, told[rewrite] = &Beat{Entry: e, notes: s.beats[at].notes}, true, true
		next := slices.IndexFunc(lines, func(other *Line) bool { return other.At > e.Seq })
		if next < 0 {
			next = len(lines)
		}
		lines = slices.Insert(lines, next, l)
	}
	return lines
}

// paragraphs breaks lines up. Secrets stand apart and move no break, so both editions have the same open paragraphs.
func (t Teller) paragraphs(lines []*Line) []*paragraph {
	var open, late, secret []*Line
	for _, l := range lines {
		l.rewrite = t.Rewrites[l.At]
		switch {
		case l.beat != nil && l.beat.Secret:
			secret = append(secret, l)
		case l.beat.isLate():
			late = append(late, l)
		default:
			open = append(open, l)
		}
	}
	t.mend(open)
	t.mendApart(late)
	t.mendApart(secret)
	places := gapsFor(late)
	all := interleave(breakUp(mergeEntries(open, places), places), late)
	dropTags(all)
	return interleave(all, secret)
}

func runsOf(lines []*Line) [][]*Line {
	var runs [][]*Line
	for i, l := range lines {
		if i == 0 || lines[i-1].beat != l.beat {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], l)
	}
	return runs
}

func breakUp(lines []*Line, late gaps) []*paragraph {
	// earliest[i] is the first event told from line i on.
	earliest := make([]uint64, len(lines)+1)
	earliest[len(lines)] = ^uint64(0)
	for i, l := range slices.Backward(lines) {
		if earliest[i] = earliest[i+1]; l.Form != Silent {
			earliest[i] = min(earliest[i], l.At)
		}
	}
	var all []*paragraph
	var waiting []*Line // footnotes that came before any words
	var last *Line
	for i, l := range lines {
		switch {
		case l.Form == Silent && last == nil:
			waiting = append(waiting, l)
			continue
		case l.Form == Silent:
			all[len(all)-1].add(l)
			continue
		case last == nil, all[len(all)-1].last < earliest[i] && (breaksBefore(l, last, all[len(all)-1]) || leadsToSpeech(lines[i:], last)),
			all[len(all)-1].makesWay(late, l, earliest[i]):
			all = append(all, &paragraph{})
		}
		p := all[len(all)-1]
		p.add(l)
		p.lines, waiting, last = append(p.lines, waiting...), nil, l
	}
	reachBack(all)
	if len(waiting) > 0 {
		all = append(all, &paragraph{lines: waiting, first: waiting[0].At, last: waiting[len(waiting)-1].At})
	}
	return all
}

// reachBack gives each paragraph the earlier events of its first action that no other has, since a deed is told with its outcome.
// A rewrite must cover them, so that it lapses with their words.
func reachBack(all []*paragraph) {
	var taken uint64
	for _, p := range all {
		for _, seq := range p.firstAction() {
			if seq > taken && p.rewrite == nil {
				p.since = min(cmp.Or(p.since, p.first), seq)
			}
		}
		if taken = max(taken, p.last); p.rewrite != nil {
			taken = max(taken, slices.Max(p.rewrite.Data.(*events.ParagraphRewritten).Seqs))
		}
	}
}

// firstAction returns the events of the action that p begins with, as far as p cites them.
func (p *paragraph) firstAction() []uint64 {
	b := p.lines[0].beat
	if b == nil || b.Action == nil {
		return nil
	}
	seqs := []uint64{b.Seq}
	for _, l := range p.lines {
		if l.beat == b {
			seqs = append(seqs, l.Cites...)
		}
	}
	return slices.DeleteFunc(seqs, func(seq uint64) bool { return seq < b.Seq })
}

// makesWay reports whether p ends before l so that a late entry can follow. One that the table has rewritten stays whole.
func (p *paragraph) makesWay(late gaps, l *Line, next uint64) bool {
	return p.last < next && late.between(p.first, next) && (p.rewrite == nil || p.rewrite != l.rewrite)
}

// Lengths of a paragraph, in words.
const (
	oneSentence    = 8
	shortParagraph = 30
	fullParagraph  = 60
	longParagraph  = 110
)

// breaksBefore reports whether l starts a paragraph, when p so far ends with last.
func breaksBefore(l, last *Line, p *paragraph) bool {
	length := p.length()
	switch {
	case l.rewrite != nil || p.rewrite != nil:
		return l.rewrite != p.rewrite
	case l.Form == Interlude || last.Form == Interlude, l.Moment == threadClosed && last.Moment != threadClosed, partsPosts(l, last):
		return true
	case l.trails():
		return false
	case l.beat == last.beat:
		return l.Hinge && length >= fullParagraph || length >= longParagraph && l.Form == Narrated
	case l.beat == nil || last.beat == nil, l.standsAlone() || last.standsAlone():
		return true
	case l.actor != nil && l.actor == last.actor:
		return length >= fullParagraph || p.lines[0].actor != l.actor && l.Form == Spoken && length >= shortParagraph
	case l.Form == Spoken || slices.ContainsFunc(p.lines, func(l *Line) bool { return l.Form == Spoken }):
		return true
	case l.beat.Action != nil:
		// An action grows out of the short passage that leads up to it.
		return length >= shortParagraph || last.beat.shape().SetPiece || l.beat.shape().Opens && l.At == l.beat.Seq && length >= oneSentence
	case last.beat.shape().End != 0 && last.beat.shape().End < l.At:
		return length >= shortParagraph
	}
	return length+l.length() >= fullParagraph || l.actor != nil && length >= shortParagraph
}

// leadsToSpeech reports whether the first line is a new actor's, who then speaks.
func leadsToSpeech(lines []*Line, last *Line) bool {
	return len(lines) > 1 && lines[1].Form == Spoken && lines[1].actor == lines[0].actor && last.actor != lines[0].actor && lines[0].rewrite == nil
}

// dropTags leaves out "she says" where the reader can tell: after the speaker's own act, and while two people take turns.
func dropTags(all []*paragraph) {
	const mostUntagged = 3
	var speakers []*Figure
	run, asked := 0, false
	for _, p := range all {
		var speaker *Figure
		lines := p.worded()
		for i, l := range lines {
			if l.Form != Spoken {
				continue
			}
			n := len(speakers)
			takesTurn := len(lines) == 1 && n >= 2 && speakers[n-2] == l.actor && speakers[n-1] != nil && run < mostUntagged
			follows := i > 0 && lines[i-1].actor == l.actor && (lines[i-1].Form != Typed || IsAbout(lines[i-1].Text, l.Slots["who"].Party))
			l.untagged, speaker = (takesTurn || follows) && l.Slots["about"].Text == "" && !slices.Contains(l.Holds, "dead"), l.actor
			l.When("answers", n > 0 && speakers[n-1] != nil && speakers[n-1] != l.actor && asked)
			if run++; !takesTurn {
				run = 0
			}
		}
		if p.rewrite != nil {
			speaker = nil
		}
		speakers, asked = append(speakers, speaker), speaker != nil && english.IsQuestion(lines[len(lines)-1].Text)
	}
}
