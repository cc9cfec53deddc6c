package story

import (
	"maps"
	"slices"
	"strings"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/book"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/voice"
)

// A narrator turns lines into sentences.
type narrator struct {
	reader
	picker *voice.Picker
	tense  english.Tense
	cuts   []book.Cut
	retold map[*Entry]bool
	// aside speaks the secrets, so that they change no word of the open story.
	aside *narrator
	// opener is who the last sentence began with, and brief is set if it was short.
	opener Party
	brief  bool
	// quoted is set if it was the table's.
	quoted bool
	// run counts the sentences in a row that began with a person.
	run int
	// moment is that of the last line that had words, and weapon the last that the paragraph named.
	moment, weapon string
	// topic is the last sentence's subject, if that is nobody in the cast.
	topic string
	// said are the paragraph's sentences so far.
	said []string
	// open is the last of them, if another deed of its subject may be joined to it. runsOn is set while one is.
	open   *opening
	runsOn bool
	// isMended is set while a jotting is put, and isThere if the last sentence was a jotted "There is…" that another can join.
	isMended, isThere bool
	// hasNoted is set once the chapter has had a note of the table's.
	hasNoted bool
	cast     Troupe
}

// An opening is a short sentence that can take an "and".
type opening struct {
	subject Party
	words   string
	plural  bool
	line    *Line
}

// joins reports whether l's sentence can leave out its subject, and go on from the last.
func (n *narrator) joins(l *Line, subject Party, words string) bool {
	o := n.open
	return o != nil && o.line.beat == l.beat && o.words == words && o.subject.Same(subject) && l.epithets == nil &&
		(l.Moment == "" || l.Moment != o.line.Moment) && (len(subject) == 0 || !subject[0].Anyone || subject[0].Count == 0)
}

// put adds a sentence to the paragraph. It stays open to another if it began with a subject, and is simple.
func (n *narrator) put(text string, began *opening) {
	const short = 70
	last := len(n.said) - 1
	switch {
	case text == "":
		return
	case !n.runsOn && last >= 0 && n.isThere && n.isMended && thereIs(text) != "" && len(n.said[last])+len(text) < short+short/2:
		n.said[last], began = strings.TrimSuffix(n.said[last], ".")+", and "+thereIs(text), nil
	case n.runsOn && n.open.line.Thwarted && !strings.Contains(text, " but "):
		n.said[last], began = strings.TrimSuffix(n.said[last], ".")+", but "+text, nil
	case n.runsOn && (len(n.said[last])+len(text) > short || strings.Contains(text, " and ") || strings.Contains(n.said[last], " to ") || strings.Contains(n.said[last], ",")):
		n.said[last], began = strings.TrimSuffix(n.said[last], ".")+", and "+text, nil
	case n.runsOn:
		n.said[last], began = strings.TrimSuffix(n.said[last], ".")+" and "+text, nil
	default:
		n.said = append(n.said, text)
	}
	n.isThere = len(n.said) > last+1 && thereIs(text) != "" && !strings.ContainsAny(text, ",:") && !strings.Contains(text, " and ") && n.isMended
	if n.open, n.runsOn = began, false; len(text) > short || !strings.HasSuffix(text, ".") || strings.ContainsAny(strings.TrimSuffix(text[:len(text)-1], ", of course"), ",.:;“"+english.Dash) || strings.Contains(text, " and ") {
		n.open = nil
	}
}

// thereIs returns what a sentence such as "There is fog." says there is, or "".
func thereIs(text string) string {
	for _, opening := range []string{"There is ", "There are ", "There was ", "There were "} {
		if rest, opens := strings.CutPrefix(text, opening); opens && strings.HasSuffix(rest, ".") && !strings.HasPrefix(rest, "no") {
			return rest
		}
	}
	return ""
}

// began records how a sentence opened.
func (n *narrator) began(opener Party, brief, quoted bool) {
	n.opener, n.brief, n.quoted, n.topic = opener, brief, quoted, ""
	n.subject, n.subjectOf = opener, n.sentence
	if n.run++; opener == nil {
		n.run = 0
	}
}

func newNarrator(v *voice.Voice, seed string, t Teller) *narrator {
	isSolo := len(slices.DeleteFunc(slices.Clone(t.Cast.All), func(f *Figure) bool { return !f.opens })) < 2
	fresh := func() *narrator {
		return &narrator{reader: reader{isSolo: isSolo, introduced: map[*Figure]bool{}, called: map[*Figure]string{}}, picker: voice.NewPicker(v, seed), tense: t.Tense, cast: t.Cast, retold: map[*Entry]bool{}}
	}
	n := fresh()
	n.aside = fresh()
	return n
}

// chapters numbers those that have anything in them, going on from so many before.
func (n *narrator) chapters(parts []part, before int, notes bool, isStopped func() bool) []book.Chapter {
	var chapters []book.Chapter
	previous := ""
	for _, p := range parts {
		n.picker.NewSession()
		n.hasNoted, n.aside.hasNoted = false, false
		chapter := chapterHeading(p.chapter, before+len(chapters)+1)
		for _, passage := range p.passages {
			scene := book.Scene{Title: passage.title}
			for _, planned := range passage.paragraphs {
				if isStopped() {
					return nil
				}
				if written, ok := n.paragraph(planned, notes); ok {
					scene.Paragraphs, previous = append(scene.Paragraphs, written), written.ID
				} else if written.RewriteAt != 0 {
					n.cuts = append(n.cuts, book.Cut{ID: written.ID, After: previous, Seq: written.RewriteAt})
				}
			}
			if len(scene.Paragraphs) > 0 || passage.framed && passage.title != "" {
				chapter.Scenes = append(chapter.Scenes, scene)
			}
		}
		if len(chapter.Scenes) > 0 {
			chapters = append(chapters, chapter)
		}
	}
	return chapters
}

func (n *narrator) paragraph(p *paragraph, notes bool) (book.Paragraph, bool) {
	if p.secret && n.aside != nil {
		n.aside.introduced, n.aside.called = maps.Clone(n.introduced), maps.Clone(n.called)
		return n.aside.paragraph(p, notes)
	}
	n.newParagraph()
	n.began(nil, false, false)
	n.moment, n.weapon, n.said, n.open = "", "", nil, nil
	written := book.Paragraph{ID: p.id(), At: p.first, Kind: book.Prose, Secret: p.secret}
	var introduced map[*Figure]bool
	if p.rewrite != nil {
		introduced = maps.Clone(n.introduced)
	}
	// A rewritten paragraph is still composed, so that the sentences after it stay as they were.
	var footnotes []string
	for _, l := range p.lines {
		isTold := n.line(l)
		if isTold {
			n.moment = l.Moment
		}
		if l.drops {
			l.jottings = nil
		}
		if l.sentences == nil {
			n.setApart(l, 0)
		}
		for _, each := range l.jottings {
			written.Jottings, isTold = append(written.Jottings, book.Jotting{Seq: l.At, Text: each.text}), true
		}
		if l.Note != "" && notes {
			footnotes = append(footnotes, l.Note)
		}
		if isTold || l.rewrite != nil && l.Moment == "" && l.Form == Narrated || l.Note != "" && notes || l.beat != nil && l.beat.shape().CitesUnsaid {
			written.Events = append(append(written.Events, l.At), l.Cites...)
		}
		if l.Form == Interlude {
			written.Kind = book.Interlude
		}
	}
	written.Text, written.Note = strings.ReplaceAll(strings.TrimSpace(strings.Join(n.said, " ")), "\n ", "\n"), strings.Join(footnotes, " ")
	if written.Text == "" && written.Note != "" {
		written.Text, written.Note, written.Kind = written.Note, "", book.Transcript
	}
	if written.Runs = p.runsIn(written.Text); written.Runs == nil && p.rewrite == nil && written.Kind == book.Prose {
		written.Runs = n.runsOfNotes(written.Text)
	}
	slices.Sort(written.Events)
	written.Events = slices.Compact(written.Events)
	if p.rewrite != nil {
		// A reveal or a late break may since have come between the events that it tells.
		if written.Text, written.Jottings = "", nil; !n.retold[p.rewrite] {
			written.Text, written.RewriteAt = english.Tidy(p.rewrite.Data.(*events.ParagraphRewritten).Text), p.rewrite.Seq
		}
		n.retold[p.rewrite] = true
		maps.DeleteFunc(n.introduced, func(f *Figure, _ bool) bool {
			return !introduced[f] && !english.Mentions(written.Text, english.Bare(f.short))
		})
	}
	return written, written.Text != ""
}

// line adds l's sentences to the paragraph, and reports whether it had any.
func (n *narrator) line(l *Line) bool {
	switch l.Form {
	case Silent:
		return false
	case Typed, Interlude:
		if l.written != nil {
			n.repeat(l)
			return true
		}
		for i, s := range l.sentences {
			if i == 0 {
				n.setApart(l, 0)
			}
			n.retell(l, s)
			n.setApart(l, i+1)
		}
		return len(l.sentences) > 0
	case Spoken:
		n.put(n.speech(l), nil)
		return true
	case Reported:
		n.put(n.report(l), nil)
		return true
	}
	cue, pick := n.cue(l), n.picker.Pick
	if l.Optional {
		pick = n.picker.PickFresh
	}
	if pattern := pick(cue); pattern != nil {
		n.put(n.fill(pattern, l))
		return true
	}
	if !l.Optional && l.jottings == nil {
		n.jot(l)
	}
	return false
}

// jot is the last resort, which keeps the table's words if the voice has no sentence for them.
func (n *narrator) jot(l *Line) {
	n.picker.Repeats = append(n.picker.Repeats, "no sentence for ["+l.Moment+"] "+strings.Join(slices.Concat(l.Holds, l.Needs), " "))
	for _, name := range l.Needs {
		if text := l.Slots[name].Text; text != "" {
			l.Jot(text)
		}
	}
}

func (n *narrator) cue(l *Line) voice.Cue {
	cue := voice.Cue{Moment: l.Moment, Has: slices.Clone(l.Holds), Needs: l.Needs, AfterBrief: n.brief, AfterQuoted: n.quoted}
	cue.Has = append(cue.Has, "after_"+n.moment)
	if len(n.said) > 0 {
		cue.Last = n.said[len(n.said)-1]
	}
	for name, filler := range l.Slots {
		cue.Has = append(cue.Has, name)
		if name == "weapon" && filler.Text == n.weapon {
			cue.Worn = append(cue.Worn, name)
		}
		if len(filler.Party) == 0 {
			cue.HasWords = cue.HasWords || slices.Contains(l.Needs, name)
			continue
		}
		if _, sure := filler.Party.Pronouns(); !sure {
			cue.Unsure = append(cue.Unsure, name)
		}
		if len(filler.Party) > 1 || filler.Party[0].Count > 0 {
			cue.Unwieldy = append(cue.Unwieldy, name)
		}
		if n.joins(l, filler.Party, "") {
			cue.Awaited = append(cue.Awaited, name)
		} else if filler.Party.Same(n.opener) || n.run > 1 {
			cue.Stale = append(cue.Stale, name)
		}
		if !n.knows(filler.Party) && n.wasJustNamed(filler.Party) && !n.joins(l, filler.Party, "") {
			cue.Worn = append(cue.Worn, name)
		}
		if !n.introduced[filler.Party[0].Figure] {
			cue.Has = append(cue.Has, "new_"+name)
		}
		if len(filler.Party) > 1 {
			cue.Has = append(cue.Has, "list_"+name)
		}
		if filler.Party.IsPlural() {
			cue.Has = append(cue.Has, "many_"+name)
		}
	}
	return cue
}
