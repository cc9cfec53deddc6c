package core

import (
	"cmp"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

var campaignCommands = []decide.Spec{
	decide.Define[createCampaign]("campaign.create", decide.HostOnly, "Begin a campaign."),
	decide.Define[arrive]("campaign.arrive", decide.HostOnly, "Join an imported or restored journal to this server.").Settling(),
	decide.Define[configure]("campaign.configure", decide.GMOnly, "Say who rolls for foes, and whether dice may be typed in."),
	decide.Define[closeCampaign]("campaign.close", decide.GMOnly, "Stop play, and put the campaign out of the list.").Anytime(),
	decide.Define[reopen]("campaign.reopen", decide.GMOnly, "Open a closed campaign again.").Anytime(),
}

type createCampaign struct {
	Title   string `json:"title" max:"200"`
	Ruleset string `json:"ruleset"`
	Preset  string `json:"preset,omitempty" max:"100"`
	World   string `json:"world,omitempty" max:"100"`
}

func (c *createCampaign) Decide(d *decide.Decision) error {
	ruleset, err := decide.OneOf("ruleset", c.Ruleset, d.Library.Names())
	if err != nil {
		return problem.Within("campaign.create", err)
	}
	if d.State.Seq != 0 {
		return problem.Refuse("campaign_exists", "This campaign has already been created.")
	}
	d.Ruleset = d.Library.Ruleset(ruleset)
	origin, key := d.Chance.Identity()
	d.Emit(&events.CampaignCreated{
		Title: names.Clean(c.Title), Ruleset: ruleset, Format: events.Format, Origin: origin, Key: key, World: c.World,
	})
	seatAt(d, "GM", events.GM)
	if d.Ruleset.Begin != nil {
		return d.Ruleset.Begin(d, c.Preset)
	}
	if c.Preset != "" {
		return problem.Refuse("no_presets", "The %s ruleset has no presets.", ruleset)
	}
	return nil
}

type arrive struct {
	How      string `json:"how" enum:"imported,restored"`
	Previous string `json:"previous"`
	ReadOnly bool   `json:"read_only,omitempty"`
}

func (c *arrive) Decide(d *decide.Decision) error {
	if d.State.Seq == 0 {
		return problem.Refuse("no_campaign", "There is no journal to join to this server.")
	}
	_, key := d.Chance.Identity()
	// Input is trimmed, and a signed note ends with a newline.
	d.Emit(&events.CampaignArrived{How: c.How, Previous: c.Previous + "\n", Key: key, ReadOnly: c.ReadOnly})
	for _, seat := range d.State.Seats {
		for _, chain := range chains(seat.Role) {
			old := seat.Commitment(chain)
			made := &events.CommitmentMade{Seat: seat.ID, Chain: chain, Commitment: d.Chance.Commit(old.Number + 1)}
			if secret := d.Chance.Secret(old); c.How == events.Restored && draw.Hash(secret) == old.Hash {
				made.Retired = secret
			}
			d.Emit(made)
		}
	}
	return nil
}

type configure struct {
	FoeDice   string `json:"foe_dice,omitempty" enum:"server,table" doc:"Who rolls for the GM's characters, unless a conflict says."`
	TypedDice *bool  `json:"typed_dice,omitempty" doc:"False forbids typed-in dice and results."`
	RealDice  *bool  `json:"real_dice,omitempty" doc:"True if the heroes roll physical dice, so that forms ask for the faces."`
}

func (c *configure) Decide(d *decide.Decision) error {
	settings := d.State.Settings
	settings.FoeDice, settings.TypedDice = cmp.Or(c.FoeDice, settings.FoeDice), *cmp.Or(c.TypedDice, &settings.TypedDice)
	settings.RealDice = *cmp.Or(c.RealDice, new(settings.RealDice && settings.TypedDice))
	if settings.FoeDice == events.FoeDiceTable && !settings.TypedDice {
		clash := problem.Refuse("settings_clash", `Foes' dice cannot be rolled at the table while typed-in dice are forbidden.[[ Set "foe_dice" to "server" too.]]`)
		return problem.Offer(clash, "Let Skald roll for foes too", decide.Settled{"foe_dice": events.FoeDiceServer})
	}
	if settings.RealDice && !settings.TypedDice {
		return problem.Refuse("settings_clash", "The heroes cannot use real dice while typed-in dice are forbidden.")
	}
	d.Emit(&events.CampaignConfigured{Settings: settings})
	return nil
}

type closeCampaign struct {
	Text string `json:"text,omitempty"`
}

func (c *closeCampaign) Decide(d *decide.Decision) error {
	if d.State.Closed {
		return problem.Refuse("campaign_closed", "This campaign is already closed.")
	}
	d.Emit(&events.CampaignClosed{Text: c.Text})
	return nil
}

type reopen struct{}

func (*reopen) Decide(d *decide.Decision) error {
	if !d.State.Closed {
		return problem.Refuse("campaign_open", "This campaign is not closed.")
	}
	d.Emit(&events.CampaignReopened{})
	return nil
}
