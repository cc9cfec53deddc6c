// Package wikilink reads [[Name]] and [[Name|the words shown]], as wikis and Obsidian write them.
package wikilink

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var pattern = regexp.MustCompile(`!?\[\[([^\[\]|\n]+)(?:\\?\|([^\[\]\n]*))?\]\]`)

// A Link is one in a text.
type Link struct {
	// Typed is all of it, and Path what it leads to, with any folder and heading.
	Typed, Path string
	// Label is the words shown in the name's place, if any.
	Label string
}

// In returns a text's links.
func In(text string) (links []Link) {
	if !strings.Contains(text, "[[") {
		return nil
	}
	for _, parts := range pattern.FindAllStringSubmatch(text, -1) {
		links = append(links, Link{Typed: parts[0], Path: strings.Trim(parts[1], ` \`), Label: parts[2]})
	}
	return links
}

func (l Link) page() string { return l.Path[strings.LastIndex(l.Path, "/")+1:] }

// Name is that of the page that it leads to.
func (l Link) Name() string {
	name, _, _ := strings.Cut(l.page(), "#")
	return strings.TrimSpace(name)
}

// Shown is what a reader sees of it.
func (l Link) Shown() string {
	if l.Label != "" {
		return l.Label
	}
	return strings.TrimSpace(strings.ReplaceAll(l.page(), "#", " "))
}

// notName matches the dice that Roll20 and Foundry put in such brackets, a file, and a page of the notes themselves.
var notName = regexp.MustCompile(`(?i)^\d*d(\d|f\b|%)|^(session|sesh|chapter|day|part) *\d|\.[a-z]\w{1,3}$|[{}@=<>]`)

// IsName reports whether it leads to someone or something in the game.
func (l Link) IsName() bool {
	const longest = 100
	name := l.Name()
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsLetter(first) && l.Typed[0] != '!' && l.Path[0] != '/' && utf8.RuneCountInString(name) <= longest && !notName.MatchString(name)
}

// Replace returns a text with other words in place of each link.
func Replace(text string, words func(Link) string) string {
	if !strings.Contains(text, "[[") {
		return text
	}
	return pattern.ReplaceAllStringFunc(text, func(typed string) string { return words(In(typed)[0]) })
}

// Plain returns a text with its links to names as a reader sees them. Other brackets stay.
func Plain(text string) string {
	return Replace(text, func(l Link) string {
		if l.IsName() {
			return l.Shown()
		}
		return l.Typed
	})
}
