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
	retold map[*entry]bool
	// aside speaks the secrets, so that they change no word of the open story.
	aside *narrator
	// opener is who the last sentence began with, and brief is set if it was short.
	opener party
	brief  bool
	// quoted is set if it was the table's.
	quoted bool
}

func newNarrator(v *voice.Voice, seed string, tense english.Tense) *narrator {
	fresh := func() *narrator {
		return &narrator{reader: reader{introduced: map[*figure]bool{}}, picker: voice.NewPicker(v, seed), tense: tense, retold: map[*entry]bool{}}
	}
	n := fresh()
	n.aside = fresh()
	return n
}

func (n *narrator) chapters(parts []part, notes bool) []book.Chapter {
	var chapters []book.Chapter
	previous := ""
	for _, p := range parts {
		n.picker.NewSession()
		chapter := chapterHeading(p.chapter)
		for _, passage := range p.passages {
			scene := book.Scene{Title: passage.title}
			for _, planned := range passage.paragraphs {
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
		n.aside.introduced = maps.Clone(n.introduced)
		return n.aside.paragraph(p, notes)
	}
	n.newParagraph()
	n.opener, n.brief, n.quoted = nil, false, false
	written := book.Paragraph{ID: p.id(), Kind: book.Prose, Secret: p.secret}
	var introduced map[*figure]bool
	if p.rewrite != nil {
		introduced = maps.Clone(n.introduced)
	}
	// A rewritten paragraph is still composed, so that the sentences after it stay as they were.
	var sentences, footnotes []string
	for _, l := range p.lines {
		text := n.line(l)
		if text != "" {
			sentences = append(sentences, text)
		}
		if l.note != "" && notes {
			footnotes = append(footnotes, l.note)
		}
		if text != "" || l.note != "" && notes || l.beat != nil && l.beat.conflict != nil {
			written.Events = append(append(written.Events, l.at), l.cites...)
		}
		if l.form == interlude {
			written.Kind = book.Interlude
		}
	}
	written.Text, written.Note = strings.Join(sentences, " "), strings.Join(footnotes, " ")
	if written.Text == "" && written.Note != "" {
		written.Text, written.Note, written.Kind = written.Note, "", book.Transcript
	}
	slices.Sort(written.Events)
	written.Events = slices.Compact(written.Events)
	if p.rewrite != nil {
		// A reveal or a late break may since have come between the events that it tells.
		if written.Text = ""; !n.retold[p.rewrite] {
			written.Text, written.RewriteAt = english.Tidy(p.rewrite.Data.(*events.ParagraphRewritten).Text), p.rewrite.Seq
		}
		n.retold[p.rewrite] = true
		maps.DeleteFunc(n.introduced, func(f *figure, _ bool) bool {
			return !introduced[f] && !english.Mentions(written.Text, english.Bare(f.short))
		})
	}
	return written, written.Text != ""
}

func (n *narrator) line(l *line) string {
	switch l.form {
	case silent:
		return ""
	case typed, interlude:
		return n.retell(l)
	case spoken:
		return n.speech(l)
	case reported:
		return n.report(l)
	}
	cue := n.cue(l)
	if l.optional || l.instead != nil {
		if pattern := n.picker.PickFresh(cue); pattern != nil {
			return n.fill(pattern, l.slots)
		}
		var sentences []string
		for _, other := range l.instead {
			sentences = append(sentences, n.line(other))
		}
		return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
	}
	if pattern := n.picker.Pick(cue); pattern != nil {
		return n.fill(pattern, l.slots)
	}
	return n.bare(l)
}

// bare is the last resort, which keeps the table's words if the voice has no sentence for them.
func (n *narrator) bare(l *line) string {
	n.picker.Repeats = append(n.picker.Repeats, "no sentence for ["+l.moment+"] "+strings.Join(slices.Concat(l.holds, l.needs), " "))
	var words []string
	for _, name := range l.needs {
		if text := l.slots[name].text; text != "" {
			words = append(words, english.Sentence(text))
		}
	}
	return strings.Join(words, " ")
}

func (n *narrator) cue(l *line) voice.Cue {
	cue := voice.Cue{Moment: l.moment, Has: slices.Clone(l.holds), Needs: l.needs, AfterBrief: n.brief, AfterQuoted: n.quoted}
	for name, filler := range l.slots {
		cue.Has = append(cue.Has, name)
		if len(filler.party) == 0 {
			continue
		}
		if _, sure := filler.party.pronouns(); !sure {
			cue.Unsure = append(cue.Unsure, name)
		}
		if len(filler.party) > 1 || filler.party[0].count > 0 {
			cue.Unwieldy = append(cue.Unwieldy, name)
		}
		if filler.party.same(n.opener) {
			cue.Stale = append(cue.Stale, name)
		}
		if !n.knows(filler.party) && n.wasJustNamed(filler.party) {
			cue.Worn = append(cue.Worn, name)
		}
		if !n.introduced[filler.party[0].figure] {
			cue.Has = append(cue.Has, "new_"+name)
		}
		if len(filler.party) > 1 {
			cue.Has = append(cue.Has, "list_"+name)
		}
		if filler.party.isPlural() {
			cue.Has = append(cue.Has, "many_"+name)
		}
	}
	return cue
}

// fill writes out a pattern.
func (n *narrator) fill(pattern *voice.Pattern, slots map[string]slot) string {
	parts := pattern.Parts
	words, plural := make([]string, len(parts)), make([]bool, len(parts))
	n.sentence++
	for i, part := range parts {
		filler := slots[part.Slot]
		switch {
		case part.Slot == "" && part.Verb == "":
			if words[i] = part.Text; n.tense == english.Past {
				words[i] = part.Past
			}
			n.sentence += strings.Count(words[i], ". ")
		case part.Slot == "" || part.Silent:
		case len(filler.party) > 0:
			words[i], plural[i] = n.refer(filler.party, part.Form, strings.HasPrefix(parts[i+1].Text, "."))
		case len(filler.owner) > 0 && part.Form == "":
			words[i], plural[i] = n.owned(filler), filler.plural
		default:
			words[i], plural[i] = thing(filler, part.Form), filler.plural
			if !slices.Contains([]string{"weapon", "trait", "gift", "spell"}, part.Slot) {
				n.hear(filler.text, part.Slot == "words")
			}
		}
	}
	var out string
	starts := true
	for i, part := range parts {
		text := words[i]
		if part.Verb != "" {
			text = strings.TrimSpace(text + " " + english.Conjugate(part.Verb, n.tense, agreement(parts, plural, slots, i)))
		}
		if text == "" {
			continue
		}
		if starts {
			text = english.Capitalise(text)
		}
		if part.Slot == "" && text[0] == '.' && english.Stopped(out) == out && i > 0 && parts[i-1].Slot != "" && english.IsEnded(out) {
			text = text[1:]
		}
		out += text
		starts = part.Slot == "" && (strings.HasSuffix(text, ". ") || strings.HasSuffix(text, "? "))
	}
	n.opener, n.brief, n.quoted = slots[pattern.Opener()].party, pattern.IsBrief(), false
	return out
}

func thing(filler slot, form string) string {
	pronouns := english.It
	if filler.plural {
		pronouns = english.Several
	}
	switch form {
	case "they":
		return pronouns.They
	case "them":
		return pronouns.Them
	case "their":
		return pronouns.Their
	case "self":
		return pronouns.Themself
	case "poss":
		return english.Possessive(filler.text, filler.plural)
	}
	return filler.text
}

// agreement reports whether the verb at i is plural. A verb apart from its subject follows the nearest mention of it.
func agreement(parts []voice.Part, plural []bool, slots map[string]slot, i int) bool {
	part := parts[i]
	if part.Slot == "" {
		return part.Plural
	}
	isSubject := func(j int) bool {
		return parts[j].Slot == part.Slot && !parts[j].Silent && slices.Contains([]string{"", "name", "they"}, parts[j].Form)
	}
	if i+2 < len(parts) && parts[i+1].Text == " " && part.Silent && isSubject(i+2) {
		return plural[i+2]
	}
	for j := i; j >= 0; j-- {
		if isSubject(j) {
			return plural[j]
		}
	}
	filler := slots[part.Slot]
	return filler.plural || len(filler.party) > 0 && filler.party.isPlural()
}

// retell lets the table's words stand alone, in the third person where that is sure.
func (n *narrator) retell(l *line) string {
	who := l.persons
	cast := english.Cast{I: n.person(who.i), We: n.person(who.we), You: n.person(who.you), Tense: n.tense}
	text, acted := l.text, false
	if english.IsQuestion(text) {
		text = english.Sentence(text) // its question mark may be missing, and retelling hides its shape
	}
	if l.acts {
		text, acted = english.Act(text, cast)
	}
	retold, ok := english.ThirdPerson(text, cast)
	if !ok && len(who.i) > 0 && english.IsFirstPerson(l.text) && !english.IsQuestion(l.text) {
		own := say("own_words", l.at).who("who", who.i).must("words", english.Quote(english.Utterance(l.text)))
		return n.line(own)
	}
	retold = english.Sentence(retold)
	n.sentence++
	n.opener, n.brief, n.quoted = nil, len(retold) < 30, true
	switch {
	case acted || ok && english.Says(text, "i") && len(who.i) > 0:
		n.note(who.i, cast.I.Known && !strings.Contains(retold, cast.I.Name))
		n.opener = who.i
	case ok && english.Says(text, "we") && len(who.we) > 0:
		n.note(who.we, cast.We.Known)
	case ok && english.Says(text, "you") && len(who.you) > 0:
		n.note(who.you, cast.You.Known)
	}
	n.hear(retold, true)
	return retold
}

// report tells what a house rule said happened.
func (n *narrator) report(l *line) string {
	n.sentence++
	var words []string
	plural := false
	if who := l.slots["victim"].party; len(who) > 0 {
		var name string
		name, plural = n.refer(who, "", false)
		words = append(words, name)
	}
	words = append(words, english.Retense(l.text, n.tense, plural))
	if other := l.slots["other"].party; len(other) > 0 {
		name, _ := n.refer(other, "obj", false)
		words = append(words, name)
	}
	text := strings.Join(words, " ")
	if own := l.slots["words"].text; own != "" {
		text += ": " + own
	}
	n.hear(text, true)
	n.opener, n.brief, n.quoted = l.slots["victim"].party, false, false
	return english.Stopped(english.Capitalise(text))
}

func (n *narrator) speech(l *line) string {
	const short, long = 40, 140
	defer n.hear(l.text, true)
	if l.untagged {
		n.sentence++
		return english.Quote(l.text)
	}
	if first, rest, ok := english.SplitSpeech(l.text); ok && len(l.text) > short && len(first) < long && !slices.Contains(l.holds, "dead") {
		opening := *l
		opening.text = first
		return n.speech(&opening) + " " + english.Quote(rest)
	}
	tagged := *l
	tagged.slots, tagged.holds = maps.Clone(l.slots), slices.Clone(l.holds)
	tagged.with("speech", english.BeforeTag(l.text)).with("quote", english.Quote(l.text))
	tagged.when("long", len(l.text) > long || strings.Contains(l.text, "\n")).when("asks", strings.HasSuffix(l.text, "?") && english.IsOneSentence(strings.TrimSuffix(l.text, "?")))
	tagged.when("broken", strings.HasSuffix(l.text, "—") || strings.HasSuffix(l.text, "--"))
	pattern := n.picker.PickPlain(n.cue(&tagged))
	if pattern == nil || !pattern.Uses("speech") && !pattern.Uses("quote") {
		return english.Quote(l.text)
	}
	return n.fill(pattern, tagged.slots)
}
