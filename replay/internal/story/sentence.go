package story

import (
	"maps"
	"slices"
	"strings"

	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/voice"
)

// fill writes out a pattern. If that begins with its subject, it also returns the opening that it leaves.
func (n *narrator) fill(pattern *voice.Pattern, l *Line) (string, *opening) {
	parts, slots := pattern.Parts, l.Slots
	var began *opening
	if subject := slots[pattern.Opener()].Party; len(subject) > 0 && pattern.OpensOnSubject() && pattern.Opener() != "victim" && l.Form != Spoken {
		began, n.runsOn = &opening{subject: subject, line: l}, n.joins(l, subject, "") && !strings.Contains(pattern.Text, ",")
	}
	n.epithets = maps.Clone(l.epithets)
	defer func() { n.epithets, n.contested = nil, "" }()
	for _, pronoun := range []string{"him", "her", "them"} {
		if english.Mentions(slots["threat"].Text+" "+slots["deed"].Text, pronoun) && len(slots["foe"].Party) > 0 {
			n.contested = pronoun
		}
	}
	isPlural := false
	words, plural := make([]string, len(parts)), make([]bool, len(parts))
	if !n.runsOn {
		n.sentence++
	}
	for i, part := range parts {
		filler := slots[part.Slot]
		switch {
		case part.Slot == "" && part.Verb == "":
			if words[i] = part.Text; n.tense == english.Past {
				words[i] = part.Past
			}
			n.sentence += strings.Count(words[i], ". ")
		case part.Slot == "" || part.Silent:
		case i == 1 && n.runsOn:
			plural[i], isPlural = n.open.plural, n.open.plural
		case len(filler.Party) > 0:
			words[i], plural[i] = n.refer(filler.Party, part.Form, strings.HasPrefix(parts[i+1].Text, "."))
			isPlural = plural[i]
		case filler.Several != "" && isPlural:
			words[i] = filler.Several
			n.hear(filler.Text, false)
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
	starts := !n.runsOn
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
	if n.subject = slots[pattern.Subject()].Party; l.Form == Spoken {
		n.subject = nil
	}
	if pattern.Uses("weapon") {
		n.weapon = slots["weapon"].Text
	}
	if began != nil {
		began.plural = plural[1]
	}
	if began != nil && parts[1].Verb == "be" {
		began = nil
	}
	return strings.TrimSpace(out), began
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
	text, _ := n.fill(pattern, &tagged)
	return text
}
