package english

import (
	"slices"
	"strings"
)

// withAsidesFolded hangs what is in brackets on the word before it, so that the sentence around it reads on and the brackets stay as typed.
func (p phrase) withAsidesFolded() phrase {
	if !strings.Contains(p.from(0), " (") {
		return p
	}
	folded := phrase{tail: p.tail}
	for i := 0; i < len(p.tokens); i++ {
		end := i + 1
		for end < len(p.tokens) && !strings.ContainsAny(p.tokens[end].gap, "()") {
			end++
		}
		after := &folded.tail
		next := p.at(end)
		if end < len(p.tokens) {
			after = &next.gap
		}
		within, rest, closes := strings.Cut(*after, ")")
		if i == 0 || p.tokens[i].gap != " (" || !closes || strings.Contains(within, "(") {
			folded.tokens = append(folded.tokens, p.tokens[i])
			continue
		}
		folded.tokens[len(folded.tokens)-1].aside += " (" + strings.TrimPrefix(phrase{tokens: p.tokens[i:end]}.from(0), " (") + within + ")"
		if *after = rest; end < len(p.tokens) {
			p.tokens = append(p.tokens[:end:end], append([]token{next}, p.tokens[end+1:]...)...)
			p.tokens[end].opens = strings.ContainsAny(rest, ".!?…\n")
		}
		i = end - 1
	}
	return folded
}

// withSignsFolded makes one word of a figure and its signs: "$40", "-5", "3:10", "50%".
func (p phrase) withSignsFolded() phrase {
	if !slices.ContainsFunc(p.tokens, token.isNumber) {
		return p
	}
	folded := phrase{tail: p.tail}
	for _, t := range p.tokens {
		last := len(folded.tokens) - 1
		if last >= 0 && folded.tokens[last].isNumber() {
			before := &folded.tokens[last]
			if len(t.gap) == 1 && t.gap != " " && t.isNumber() {
				before.text, before.word = before.text+t.gap+t.text, before.word+t.gap+t.word
				continue
			}
			before.text, t.gap = withSignAfter(before.text, t.gap)
		}
		if gap := strings.TrimRight(t.gap, "$£€-+"); t.isNumber() && (gap == "" || strings.HasSuffix(gap, " ")) {
			t.gap, t.text = gap, t.gap[len(gap):]+t.text
		}
		if thousands, isRound := strings.CutSuffix(t.text, "k"); isRound && t.isNumber() && !strings.Contains(thousands, ".") {
			t.text = thousands + ",000"
		}
		folded.tokens = append(folded.tokens, t)
	}
	if last := &folded.tokens[len(folded.tokens)-1]; last.isNumber() {
		last.text, folded.tail = withSignAfter(last.text, folded.tail)
	}
	return folded
}

func withSignAfter(figure, gap string) (signed, rest string) {
	rest = strings.TrimLeft(gap, "%+°")
	return figure + gap[:len(gap)-len(rest)], rest
}
