package statistics

import (
	"slices"
	"strings"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/prose"
)

// mostNamed keeps a sentence short when it is true of many.
const mostNamed = 3

func few(subjects []string) string {
	if len(subjects) > mostNamed {
		subjects = append(slices.Clip(subjects[:mostNamed]), prose.Count(len(subjects)-mostNamed, "other set")+" of dice")
	}
	return names.List(subjects, "and")
}

// summarize gives the reader's dice and the server's sentences of their own, and everyone else's one for each verdict.
func summarize(owners []*Owner, unexplained []string) string {
	has := func(verdict Verdict) bool {
		return slices.ContainsFunc(owners, func(o *Owner) bool { return o.Verdict == verdict })
	}
	isAccusing := has(Biased) || len(unexplained) > 0
	if !isAccusing && !has(Consistent) && !has(Incomplete) {
		return "Too few rolls to judge the dice yet."
	}
	var said []string
	others := map[Verdict][]string{}
	// What the server drew for each seat adds nothing once all its dice of that size are accused.
	var accused []int
	for _, o := range owners {
		isServer := o.Kind == Drawn && o.isWhole()
		if isServer {
			accused = o.sizes(Biased)
		}
		isNews := slices.ContainsFunc(o.sizes(Biased), func(sides int) bool { return !slices.Contains(accused, sides) })
		switch {
		case len(said) >= mostNamed && o.Kind == Imported, !o.Yours && !isServer && (o.Kind != Drawn || isNews):
			others[o.Verdict] = append(others[o.Verdict], o.subject(o.Verdict))
		case o.Yours, isServer:
			said = append(said, sentence(o.subject(o.Verdict), o.Verdict)+
				prose.When(o.Verdict == Biased && len(o.sizes(Consistent)) > 0, " "+sentence(o.subject(Consistent), Consistent)))
		}
	}
	others[Biased] = append(others[Biased], unexplained...)
	for _, verdict := range gravest {
		if len(others[verdict]) > 0 {
			said = append(said, sentence(few(others[verdict]), verdict))
		}
	}
	switch {
	case isAccusing:
		said = append(said, "Fewer than 1 fair campaign in 100 is accused like this.")
	case has(Consistent):
		said = append(said, "A slight bias takes many rolls to show.")
	}
	return strings.Join(said, " ")
}
