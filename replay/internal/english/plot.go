package english

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// ThreadLabel matches the start of a line that lists what is left open. It captures the label: first if shouted, and otherwise second.
var ThreadLabel = regexp.MustCompile(`^(?:(NEXT(?: (?i:time|session|week|wk))?|TO ?DO|PROMISED?)\b[\s:\-–—>]*|(?i:(next(?: (?:time|session|sesh|week|wk|game))?|for next \w+|to[ -]?do|threads?|quest|hooks?|promised?|loose ends?|open questions?|remember|follow[ -]up|action items?))(?: ?(?::|->|→| - | – )\s*|$))`)

// sentencesIn cuts a text at its lines' ends too.
func sentencesIn(text string) (all []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			all = append(all, sentencesOf(line)...)
		}
	}
	return all
}

// CouldBeTopic reports whether a word in lower case could be what a plot is about: a thing or a name, and no deed.
func CouldBeTopic(word string) bool {
	return len(word) > 2 && !IsSmall(word) && inflections()[word].base == "" && classes[word]&adjectives == 0 && senses[word]&(times|months|weekdays|manners) == 0 && usageOf(word).cost("a") > 0
}

// A Turn is a set of the ways in which some words move a plot.
type Turn uint8

// The turns, each found by its words alone.
const (
	// Bond is a job, a promise or a debt, and Breach the keeping or breaking of one.
	Bond Turn = 1 << iota
	Breach
	Gain
	Loss
	Discovery
	// Handover is a word too common to mean much in prose: "takes", "gives".
	Handover
)

var turnOf = sync.OnceValue(func() map[string]Turn {
	all := map[string]Turn{}
	for turn, words := range map[Turn]string{
		Bond:      "promise vow oath owe debt hire bounty reward quest mission bargain contract ransom pledge commission swear",
		Breach:    "betray betrayal traitor double-cross doublecross renege repay abandon cheat",
		Gain:      "steal theft rob grab snatch seize recover retrieve loot pocket obtain acquire win rescue free capture claim escape inherit",
		Loss:      "lose destroy burn kidnap arrest imprison banish exile sacrifice surrender murder drown die curse poison",
		Handover:  "take get give sell buy pay hand trade",
		Discovery: "discover learn reveal confess admit realise realize uncover secret find recognise recognize",
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] = turn
		}
	}
	return all
})

var (
	brokenWord = regexp.MustCompile(`\b(break\w*|broke\w*|ke(ep\w*|pt)|gave|given?|back on) (\w+ ){1,2}(word|promise|oath|vow|deal|bargain)\b|(n['’]?t|not|never|refus\w+ to) (pay|paid)\b`)
	errandSent = regexp.MustCompile(`\b(asks?|asked|begs?|begged|tasks?|tasked|wants?|sends?|sent|orders|ordered|pays?|paid) (them|us|the party|the crew|the heroes) (\w+ ){0,2}to\b|\b(agree[sd]?|swears?|swore) to\b`)
)

// TurnsIn returns the ways in which some words seem to move the plot.
func TurnsIn(text string) (turns Turn) {
	text = strings.ToLower(text)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return (r < 'a' || r > 'z') && r != '-' }) {
		if word == "promising" {
			continue
		}
		turns |= turnOf()[word] | turnOf()[Root(word)]
		for _, base := range Bases(word) {
			turns |= turnOf()[base]
		}
	}
	if brokenWord.MatchString(text) {
		turns |= Breach
	}
	if errandSent.MatchString(text) {
		turns |= Bond
	}
	return turns
}

const errands = `(find|rescue|save|stop|recover|retrieve|return|deliver|bring|fetch|escort|kill|steal|warn|figure out|learn|get back)\b`

var (
	pledgeTold = regexp.MustCompile(`\b(promis(es|ed)|promise (to|that)|vow(s|ed)|owe[sd]?|in debt|hire[sd]|bounty on|still (needs?|ha(s|ve)) to)\b|` +
		`\b(must|needs? to|ha(s|ve) to) ` + errands + `|` + errandSent.String())
	pledgeSpoken = regexp.MustCompile(`\b(i|we) ((can|do|only|hereby) ){0,2}(promise|vow|owe|swear (to|that|i|we))\b|\byou (still )?owe\b|\byour (mission|task|job|quest) is\b|` +
		`\b(i|we|you) (need to|have to|must|need you to|want you to) ` + errands)
	undone = regexp.MustCompile(`\b(not|never|no longer|no one|nobody|cannot|as|if|could)\b|n['’]t\b`)
	asksUs = regexp.MustCompile(`\b(you|your|anyone|anybody|what now)\b`)
)

// leadCues are in every lead, and are far quicker to look for.
var leadCues = append(strings.Fields("promis vow owe debt hire bounty must need ask beg task want sen order pay paid agree swear swore mission job quest ?"), "have to", "has to")

// A LeadSource is where a text comes from, which decides which of its sentences may be leads.
type LeadSource int

// The sources of words.
const (
	// Jotted narration is the table's own record, whose questions are its own too. Those of Prose are for effect.
	Jotted LeadSource = iota
	Prose
	Spoken
	Aside
)

// Leads returns the sentences of a text that seem to leave something open: a promise, a job, a debt or a question.
func Leads(text string, source LeadSource) (leads []string) {
	const shortest, longest = 4, 300
	if label := ThreadLabel.FindString(text); label != "" && source != Spoken && !strings.HasPrefix(strings.ToLower(label), "promise") {
		return slices.DeleteFunc(sentencesIn(text[len(label):]), func(s string) bool { return len(s) > longest })
	}
	lower := strings.ToLower(text)
	if source == Aside || !slices.ContainsFunc(leadCues, func(cue string) bool { return strings.Contains(lower, cue) }) {
		return nil
	}
	pledge := pledgeTold
	if source == Spoken {
		pledge = pledgeSpoken
	}
	for _, sentence := range sentencesIn(text) {
		if len(sentence) > longest || strings.Count(sentence, " ") < shortest-1 {
			continue
		}
		lower := strings.ToLower(sentence)
		if strings.HasSuffix(lower, "?") {
			if source == Jotted && !asksUs.MatchString(lower) {
				leads = append(leads, sentence)
			}
		} else if at := pledge.FindStringIndex(lower); at != nil && !undone.MatchString(lower[max(at[0]-20, 0):at[0]]) {
			leads = append(leads, sentence)
		}
	}
	return leads
}
