package foundry

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/skald-journal/skald/internal/text/prose"
)

var (
	// link matches @UUID[Actor.x]{Name}, @Damage[2d6[fire]], &Reference[prone] and [[/r 1d6]]{Name}.
	link       = regexp.MustCompile(`(?:[@&]([A-Z]\w+)\[((?:[^\[\]]|\[[^\[\]]*\])*)\]|\[\[/(\w+) ?(.{0,200}?)\]\]+)(?:\{([^{}]{0,200})\})?`)
	documentID = regexp.MustCompile(`^[A-Za-z0-9]{16}$`)
	// setting matches the start of "dc:15" and "ability=dex".
	setting = regexp.MustCompile(`\b\w+[:=]`)
)

// withoutLinks shows Foundry's links as their names.
func withoutLinks(text string) string {
	if !strings.Contains(text, "[") {
		return text
	}
	return link.ReplaceAllStringFunc(text, func(found string) string {
		parts := link.FindStringSubmatch(found)
		return cmp.Or(parts[5], unnamedLink(strings.ToLower(parts[1]+parts[3]), parts[2]+parts[4]))
	})
}

// unnamedLink words a link that Foundry would have named from the world's other files.
func unnamedLink(kind, target string) string {
	first, _, _ := strings.Cut(target, "|")
	first = strings.TrimSpace(setting.ReplaceAllString(first, ""))
	switch kind {
	case "check", "save", "skill", "tool":
		name, _, _ := strings.Cut(first, " ")
		if kind != "save" {
			kind = "check"
		}
		return strings.TrimSpace(prose.Capitalise(cmp.Or(abilities[name], skills[name], name)) + " " + kind)
	case "template":
		return first
	case "localize", "embed":
		return ""
	case "uuid", "compendium", "actor", "item", "journalentry", "scene", "macro", "rolltable":
		if name := first[strings.LastIndexByte(first, '.')+1:]; !documentID.MatchString(name) {
			return name
		}
		return "something"
	}
	return strings.NewReplacer("[", " ", "]", "").Replace(first)
}

// isOnlyLinks spots a thing that was dragged into the chat.
func isOnlyLinks(text string) bool {
	return strings.Contains(text, "[") && strings.TrimSpace(link.ReplaceAllString(text, "")) == ""
}
