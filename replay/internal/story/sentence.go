package story

import (
	"maps"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/voice"
)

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
			text = english.SentenceCase(text)
		}
		if part.Slot == "" && text[0] == '.' && english.Stopped(out) == out && i > 0 && parts[i-1].Slot != "" && english.IsEnded(out) {
			text = text[1:]
		}
		out += text
		starts = part.Slot == "" && (strings.HasSuffix(text, ". ") || strings.HasSuffix(text, "? "))
	}
	n.began(slots[pattern.Opener()].party, pattern.IsBrief(), false)
	if pattern.Uses("weapon") {
		n.weapon = slots["weapon"].text
	}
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
	var opener party
	switch {
	case acted || ok && english.Says(text, "i") && len(who.i) > 0:
		n.note(who.i, cast.I.Known && !strings.Contains(retold, cast.I.Name))
		opener = who.i
	case l.acts && strings.HasPrefix(text, who.i[0].Name):
		n.note(who.i, false)
	case ok && english.Says(text, "we") && len(who.we) > 0:
		n.note(who.we, cast.We.Known)
	case ok && english.Says(text, "you") && len(who.you) > 0:
		n.note(who.you, cast.You.Known)
	}
	n.began(opener, len(retold) < 30, true)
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
	n.began(l.slots["victim"].party, false, false)
	return english.Stopped(english.SentenceCase(text))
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
