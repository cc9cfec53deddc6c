package encounters

import (
	"cmp"
	"slices"
	"time"

	"github.com/skald-journal/skald/events"
)

// A habit is how someone rolls damage.
type habit struct{ attacks, followed, misses, followedMisses int }

// isAlways reports whether damage is rolled with every attack, and so shows no hit.
func (h habit) isAlways() bool {
	const enough = 10
	return h.attacks >= enough && h.followed*100 >= h.attacks*95 || h.followedMisses > 0 && h.followed == h.attacks ||
		h.followedMisses >= 2 && h.followedMisses*2 >= h.misses
}

func (h *habit) count(attack *Move) {
	h.attacks++
	if attack.damage != nil {
		h.followed++
	}
	if attack.Missed() || attack.isPoor && attack.Result == "" {
		if h.misses++; attack.damage != nil {
			h.followedMisses++
		}
	}
}

// judgeBlows settles which attacks hit: those that the log says did, and those whose roller went on to roll their damage.
func judgeBlows(moves []*Move) {
	pairBlows(moves)
	habits, table := map[string]*habit{}, &habit{}
	// A weapon that never does damage, such as a net, says nothing of the habit.
	harms := map[string]bool{}
	for _, m := range moves {
		harms[m.With] = harms[m.With] || m.damage != nil
	}
	for _, m := range moves {
		if m.Kind == events.ActAttack && harms[m.With] {
			remembered(habits, m.Who, func(string) *habit { return &habit{} }).count(m)
			table.count(m)
		}
	}
	for _, m := range moves {
		if m.Kind != events.ActAttack {
			continue
		}
		m.Landed = m.Result == events.ActSuccess || m.Result == events.ActCritical
		if m.damage == nil {
			continue
		}
		if m.Result == "" && !isAutomatic(m, m.damage) && !habits[m.Who].isAlways() && !table.isAlways() {
			m.Landed = true
		}
		if m.damage.Landed = m.Landed; m.Landed && m.damage.Result == events.ActCritical {
			m.Result = events.ActCritical
		}
	}
}

// pairBlows gives each attack the damage that was rolled for it. Damage with no attack, such as a breath's, is taken as dealt.
func pairBlows(moves []*Move) {
	volleys, blows, needsAttack := map[string][]*Move{}, map[string]*Move{}, map[string]bool{}
	for _, m := range moves {
		if m.Kind == events.ActAttack {
			needsAttack[m.With] = true
		}
	}
	attacker := ""
	for _, m := range moves {
		const longestVolley = 12
		switch blow := blows[m.Who]; {
		case m.Kind == events.ActAttack && (blow != nil || attacker != m.Who):
			volleys[m.Who], blows[m.Who], attacker = []*Move{m}, nil, m.Who
		case m.Kind == events.ActAttack:
			volley := volleys[m.Who]
			volleys[m.Who] = append(volley[max(len(volley)-longestVolley, 0):], m)
		case m.Kind != events.ActDamage:
		case blow != nil && m.Source != "" && m.Source == blow.Source:
			blow.Total += m.Total
		default:
			if attack := attackFor(m, volleys[m.Who]); attack != nil {
				attack.damage, m.With = m, cmp.Or(m.With, attack.With)
			} else {
				m.Landed = m.With != "" && !needsAttack[m.With]
			}
			blows[m.Who] = m
		}
	}
}

// attackFor returns the likeliest of a volley's attacks that have had no damage yet: the one in its own message, or else the best.
func attackFor(damage *Move, volley []*Move) (likeliest *Move) {
	const turn = 3 * time.Minute
	for _, attack := range slices.Backward(volley) {
		fits := attack.damage == nil && damage.At.Sub(attack.At) < turn && (damage.With == attack.With || damage.With == "" || attack.With == "")
		switch {
		case !fits:
		case isAutomatic(attack, damage):
			return attack
		case likeliest == nil, !attack.Missed() && (likeliest.Missed() || attack.Total > likeliest.Total):
			likeliest = attack
		}
	}
	return likeliest
}

// isAutomatic reports whether a sheet threw the damage by itself: in the same message, or sooner than anyone could click.
func isAutomatic(attack, damage *Move) bool {
	gap := damage.At.Sub(attack.At)
	return attack.Source != "" && (attack.Source == damage.Source || gap > 0 && gap < time.Second)
}
