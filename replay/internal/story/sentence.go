package story

import (
	"maps"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/voice"
)

// fill writes out a pattern.
func (n *narrator) fill(pattern *voice.Pattern, slots map[string]Slot) string {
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
		case len(filler.Party) > 0:
			words[i], plural[i] = n.refer(filler.Party, part.Form, strings.HasPrefix(parts[i+1].Text, "."))
		case len(filler.Owner) > 0 && part.Form == "":
			words[i], plural[i] = n.owned(filler), filler.Plural
		default:
			words[i], plural[i] = thing(filler, part.Form), filler.Plural
			if !slices.Contains([]string{"weapon", "trait", "gift", "spell"}, part.Slot) {
				n.hear(filler.Text, part.Slot == "words")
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
			text = english.SentenceCase(text)
		}
		if part.Slot == "" && text[0] == '.' && english.Stopped(out) == out && i > 0 && parts[i-1].Slot != "" && english.IsEnded(out) {
			text = text[1:]
		}
		out += text
		starts = part.Slot == "" && (strings.HasSuffix(text, ". ") || strings.HasSuffix(text, "? "))
	}
	n.began(slots[pattern.Opener()].Party, pattern.IsBrief(), false)
	if pattern.Uses("weapon") {
		n.weapon = slots["weapon"].Text
	}
	return out
}

func thing(filler Slot, form string) string {
	pronouns := english.It
	if filler.Plural {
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
		return english.Possessive(filler.Text, filler.Plural)
	}
	return filler.Text
}

// agreement reports whether the verb at i is plural. A verb apart from its subject follows the nearest mention of it.
func agreement(parts []voice.Part, plural []bool, slots map[string]Slot, i int) bool {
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
	return filler.Plural || len(filler.Party) > 0 && filler.Party.IsPlural()
}

// retell lets the table's words stand alone, in the third person where that is sure.
func (n *narrator) retell(l *Line) string {
	who := l.Persons
	cast := english.Cast{I: n.person(who.I), We: n.person(who.We), You: n.person(who.You), Tense: n.tense}
	text, acted := l.Text, false
	if english.IsQuestion(text) {
		text = english.Sentence(text) // its question mark may be missing, and retelling hides its shape
	}
	if l.Acts {
		text, acted = english.Act(text, cast)
	}
	retold, ok := english.ThirdPerson(text, cast)
	if !ok && len(who.I) > 0 && english.IsFirstPerson(l.Text) && !english.IsQuestion(l.Text) {
		own := Say("own_words", l.At).Who("who", who.I).Must("words", english.Quote(english.Utterance(l.Text)))
		return n.line(own)
	}
	retold = english.Sentence(retold)
	n.sentence++
	var opener Party
	switch {
	case acted || ok && english.Says(text, "i") && len(who.I) > 0:
		n.note(who.I, cast.I.Known && !strings.Contains(retold, cast.I.Name))
		opener = who.I
	case l.Acts && strings.HasPrefix(text, who.I[0].Name):
		n.note(who.I, false)
	case ok && english.Says(text, "we") && len(who.We) > 0:
		n.note(who.We, cast.We.Known)
	case ok && english.Says(text, "you") && len(who.You) > 0:
		n.note(who.You, cast.You.Known)
	}
	n.began(opener, len(retold) < 30, true)
	n.hear(retold, true)
	return retold
}

// report tells what a house rule said happened.
func (n *narrator) report(l *Line) string {
	n.sentence++
	var words []string
	plural := false
	if who := l.Slots["victim"].Party; len(who) > 0 {
		var name string
		name, plural = n.refer(who, "", false)
		words = append(words, name)
	}
	words = append(words, english.Retense(l.Text, n.tense, plural))
	if other := l.Slots["other"].Party; len(other) > 0 {
		name, _ := n.refer(other, "obj", false)
		words = append(words, name)
	}
	text := strings.Join(words, " ")
	if own := l.Slots["words"].Text; own != "" {
		text += ": " + own
	}
	n.hear(text, true)
	n.began(l.Slots["victim"].Party, false, false)
	return english.Stopped(english.SentenceCase(text))
}

func (n *narrator) speech(l *Line) string {
	const short, long = 40, 140
	defer n.hear(l.Text, true)
	if l.untagged {
		n.sentence++
		return english.Quote(l.Text)
	}
	if first, rest, ok := english.SplitSpeech(l.Text); ok && len(l.Text) > short && len(first) < long && !slices.Contains(l.Holds, "dead") {
		opening := *l
		opening.Text = first
		return n.speech(&opening) + " " + english.Quote(rest)
	}
	tagged := *l
	tagged.Slots, tagged.Holds = maps.Clone(l.Slots), slices.Clone(l.Holds)
	tagged.With("speech", english.BeforeTag(l.Text)).With("quote", english.Quote(l.Text))
	tagged.When("long", len(l.Text) > long || strings.Contains(l.Text, "\n")).When("asks", strings.HasSuffix(l.Text, "?") && english.IsOneSentence(strings.TrimSuffix(l.Text, "?")))
	tagged.When("broken", strings.HasSuffix(l.Text, "—") || strings.HasSuffix(l.Text, "--"))
	pattern := n.picker.PickPlain(n.cue(&tagged))
	if pattern == nil || !pattern.Uses("speech") && !pattern.Uses("quote") {
		return english.Quote(l.Text)
	}
	return n.fill(pattern, tagged.Slots)
}
