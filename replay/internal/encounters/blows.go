package encounters

import (
	"cmp"
	"slices"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/kept"
)

// A habit is how someone rolls damage.
type habit struct{ Attacks, Followed, Misses, FollowedMisses int }

// isAlways reports whether damage is rolled with every attack, and so shows no hit.
func (h habit) isAlways() bool {
	const enough = 10
	return h.Attacks >= enough && h.Followed*100 >= h.Attacks*95 || h.FollowedMisses > 0 && h.Followed == h.Attacks ||
		h.FollowedMisses >= 2 && h.FollowedMisses*2 >= h.Misses
}

func (h *habit) count(attack *Move) {
	h.Attacks++
	if attack.damage != nil {
		h.Followed++
	}
	if attack.Missed() || attack.isPoor && attack.Result == "" {
		if h.Misses++; attack.damage != nil {
			h.FollowedMisses++
		}
	}
}

// judgeBlows settles which attacks hit: those that the log says did, and those whose roller went on to roll their damage.
func (known memory) judgeBlows(moves []*Move) {
	known.pairBlows(moves)
	table := kept.Open(known.tableHabit, known.Notes, "")
	habitOf := func(m *Move) *habit { return kept.Open(known.habits, known.Notes, m.Who) }
	for _, m := range moves {
		if m.damage != nil {
			known.harms.Set(known.Notes, m.With, true)
		}
	}
	for _, m := range moves {
		// A weapon that never does damage, such as a net, says nothing of the habit.
		if m.Kind == events.ActAttack && known.harms.Get(known.Notes, m.With) {
			habitOf(m).count(m)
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
		if m.Result == "" && !isAutomatic(m, m.damage) && !habitOf(m).isAlways() && !table.isAlways() {
			m.Landed = true
		}
		if m.damage.Landed = m.Landed; m.Landed && m.damage.Result == events.ActCritical {
			m.Result = events.ActCritical
		}
	}
}

// pairBlows gives each attack the damage that was rolled for it. Damage with no attack, such as a breath's, is taken as dealt.
func (known memory) pairBlows(moves []*Move) {
	volleys, blows := map[string][]*Move{}, map[string]*Move{}
	for _, m := range moves {
		if m.Kind == events.ActAttack {
			known.needAttack.Set(known.Notes, m.With, true)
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
				m.Landed = m.With != "" && !known.needAttack.Get(known.Notes, m.With)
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
