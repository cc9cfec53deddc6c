package pantry_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/engine/internal/pantry"
	"github.com/skald-journal/skald/engine/internal/pantry/game"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/testkit/transcript"
	"github.com/skald-journal/skald/internal/text/prose"
	"github.com/skald-journal/skald/replay"
)

// Scripts and stored campaigns name rules by these ids, so none may ever change.
var fixedIDs = map[string]string{
	"simulation": "die-of-fate encounter-tables reaction-rolls time-tracking doom-clock",
	"experience": "level-thresholds xp-gold xp-combat xp-exploration xp-danger xp-attendance xp-quest milestones",
	"initiative": `round-phases side-initiative no-initiative simultaneous individual-initiative intent-and-action free-and-clear
		deterministic-order manoeuvre-and-melee holding-initiative quick-or-slow strike-rank turn-taking blind-simultaneous elective-order action-cards`,
	"hit-points": `healing-by-rest no-hit-points rolled-hit-points fixed-hit-points rerolled-hit-points dead-at-zero negative-hit-points injury-at-zero
		ability-damage healing-after-battle hit-point-cancel stress-damage damage-save meat-and-grit hit-points-as-resource banked-damage`,
	"ability-scores": `ability-generation no-ability-scores physical-abilities racial-modifiers ability-advancement roll-over-advancement luck
		bonus-and-defence only-bonuses caterpillar-dice`,
	"tasks": "fixed-chances roll-under target-number roll-between dice-pool advantage pushing freeform-skills",
	"combat": `baseline-combat pooled-combat stunts stakes-die hit-die-damage critical-hits critical-fumbles morale weapon-vs-armour splintered-shields
		no-attack-roll no-damage-roll armour-reduction opposed-combat relative-distance combat-scales weapon-tags player-facing-rolls`,
	"equipment": "starting-equipment usage-die slot-encumbrance abstract-wealth depletion",
}

func TestTheCatalogueHasTheFixedIDs(t *testing.T) {
	count := 0
	for chapter, ids := range fixedIDs {
		for id := range strings.FieldsSeq(ids) {
			if count++; !slices.ContainsFunc(catalogue, func(rule pantry.Rule) bool { return rule.ID == id && rule.Chapter == chapter }) {
				t.Errorf("the chapter %s lacks %s", chapter, id)
			}
		}
	}
	if count != 86 {
		t.Errorf("the book has 86 rules, not %d", count)
	}
}

func TestEveryRuleIsWellFormed(t *testing.T) {
	for _, entry := range game.Catalogue() {
		for _, id := range slices.Concat(entry.Needs, entry.Excludes) {
			if _, err := game.Lookup(id); err != nil {
				t.Errorf("%s: %v", entry.ID, err)
			}
		}
	}
	for _, rule := range catalogue {
		if len(rule.Guide) != len(rule.Settings) || slices.ContainsFunc(rule.Guide, func(s pantry.Setting) bool { return s.Meaning == "" }) {
			t.Errorf("%s has a setting that is not explained", rule.ID)
		}
	}
}

func adoption(replace bool, ids ...string) game.Amendment {
	change := game.Amendment{Adopt: map[string]json.RawMessage{}, Replace: replace}
	for _, id := range ids {
		change.Adopt[id] = nil
	}
	return change
}

func TestAnyRuleCanReplaceItsWayIntoAnyPreset(t *testing.T) {
	for _, preset := range pantry.Presets() {
		start, err := pantry.Change{Preset: preset.Name}.Apply(nil)
		if err != nil {
			t.Fatalf("%s: %v", preset.Name, err)
		}
		for _, rule := range catalogue {
			if book, err := start.Amend(adoption(true, rule.ID)); err != nil || !book.Has(rule.ID) {
				t.Errorf("%s into %s: %v", rule.ID, preset.Name, err)
			}
		}
	}
}

func TestEveryClashIsRefusedByName(t *testing.T) {
	for _, rule := range catalogue {
		for _, other := range rule.Excludes {
			_, err := new(game.Book).Amend(adoption(true, rule.ID, other))
			// What one of them needs may be the first to clash.
			named := func(id string) bool { return strings.Contains(err.Error(), id) }
			if !problem.Is(err, "rules_clash") || !named(rule.ID) && !named(other) {
				t.Errorf("%s with %s: %v", rule.ID, other, err)
			}
		}
	}
}

const cataloguePage = `# The Pantry's rules

Each house rule of the [Pantry ruleset](pantry.md), with its settings and their defaults. The ideas are those of Simon Carryer's
*The Home-brewer's Pantry*; the wording, rulings and tables are Skald's. "skald rules" and "GET /api/v1/rules" give the same list.

<!-- Written by: go test ./engine/internal/pantry -run CataloguePage -update -->

## Presets

| preset | plays like | rules |
|---|---|---|
`

func TestCataloguePageIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(cataloguePage, `"`, "`"))
	code := func(words []string) string { return "`" + strings.Join(words, "`, `") + "`" }
	for _, preset := range pantry.Presets() {
		var rules []string
		for _, id := range slices.Sorted(maps.Keys(preset.Rules)) {
			rules = append(rules, strings.TrimSuffix(id+" "+string(preset.Rules[id]), " {}"))
		}
		fmt.Fprintf(&page, "| `%s` | %s | %s |\n", preset.Name, preset.Summary, game.Either(len(rules) > 0, code(rules), "none"))
	}
	for i, rule := range catalogue {
		if i == 0 || catalogue[i-1].Chapter != rule.Chapter {
			fmt.Fprintf(&page, "\n## %s\n", prose.Capitalise(strings.ReplaceAll(rule.Chapter, "-", " ")))
		}
		fmt.Fprintf(&page, "\n### %s\n\n**%s.** %s\n", rule.ID, rule.Name, rule.Summary)
		if len(rule.Guide) > 0 {
			page.WriteString("\n| setting | default | values | meaning |\n|---|---|---|---|\n")
		}
		for _, setting := range rule.Guide {
			fmt.Fprintf(&page, "| `%s` | `%s` | %s | %s |\n", setting.Name, rule.Settings[setting.Name], setting.Values, setting.Meaning)
		}
		notes := prose.When(rule.Sheets != "", "- Sheets: "+rule.Sheets+"\n")
		for i, items := range [][]string{rule.Commands, rule.Deeds, rule.Dice, rule.Needs, rule.Excludes} {
			notes += prose.When(len(items) > 0, "- "+[]string{"Commands", "Deeds", "Dice", "Needs", "Excludes"}[i]+": "+code(items)+"\n")
		}
		page.WriteString(prose.When(notes != "", "\n"+notes))
	}
	transcript.Golden(t, "../../../docs/pantry-rules.md", page.String())
}

// The same few commands must start a game under every preset, and no two presets may fight alike.
func TestPresetsArePlayableAtOnceAndDiffer(t *testing.T) {
	fights := map[engine.WhatIfFigures]string{}
	for _, preset := range pantry.Presets() {
		_, campaign, err := transcript.Play(fmt.Sprintf(`> {"type":"campaign.create","title":"Preset","ruleset":"pantry","preset":%q}
> {"type":"adventurer.create","name":"Ash","class":"fighter"}
> {"type":"adventurer.create","name":"Bel","class":"cleric"}
> {"type":"task.check","character":"Ash","ability":"strength","stakes":"lift the gate"}
> {"type":"monster.create","name":"goblin","count":2}
> {"type":"fight.start","foes":["goblin"]}`, preset.Name), nil)
		if err != nil {
			t.Fatalf("%s: %v", preset.Name, err)
		}
		fought, err := replay.WhatIf(t.Context(), campaign.View(events.Viewer{}), "", engine.WhatIfQuestion{Runs: 200})
		if err != nil {
			t.Fatal(err)
		}
		figures := fought.Played
		if figures.Victory.Value == 0 || figures.Victory.Value+figures.Defeat.Value < 0.9 || fights[figures] != "" {
			t.Errorf("%s fights as %+v, like %q", preset.Name, figures, fights[figures])
		}
		fights[figures] = preset.Name
	}
}
