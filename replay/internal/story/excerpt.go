package story

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

// excerpt keeps the session or scene that was asked for.
func excerpt(chapters []*chapter, options Options) ([]*chapter, error) {
	if ref := options.Session; ref != "" {
		first, last := chapters[0].number, chapters[len(chapters)-1].number
		number, err := strconv.Atoi(ref)
		if ref == "last" {
			number, err = last, nil
		}
		if err != nil || number < first || number > last {
			return nil, problem.NotFound.New("no_such_session", "There is no session %.40q. Give a number from 1 to %d, or \"last\".", ref, last)
		}
		chapters = chapters[number-first:][:1]
	}
	if options.Scene == "" {
		return chapters, nil
	}
	number, err := findScene(chapters, options.Scene)
	var found []*chapter
	for _, c := range chapters {
		only := *c
		only.scenes = slices.DeleteFunc(slices.Clone(c.scenes), func(s *scene) bool { return s.number != number })
		if len(only.scenes) > 0 {
			found = append(found, &only)
		}
	}
	return found, err
}

// findScene returns the number of the scene that ref names. Of two with one title, it is the later.
func findScene(chapters []*chapter, ref string) (int, error) {
	var titles []string
	byName, byPlace := 0, 0
	for _, c := range chapters {
		for _, s := range c.scenes {
			if s.number == 0 {
				continue
			}
			titles = append(titles, s.title)
			if s.id == ref || names.Same(s.title, ref) {
				byName = s.number
			}
			if ref == "last" || ref == strconv.Itoa(s.number) {
				byPlace = s.number
			}
		}
	}
	if number := cmp.Or(byName, byPlace); number > 0 {
		return number, nil
	}
	return 0, problem.NotFound.New("no_such_scene", "There is no scene %.100q. Give its title, id or number, or \"last\".%s", ref, names.Suggest(ref, titles))
}
