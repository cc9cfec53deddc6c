package events

func init() {
	register[CampaignCreated]("campaign.created", Lasting)
	register[CampaignArrived]("campaign.arrived", Lasting)
	register[CampaignConfigured]("campaign.configured", Lasting)
	register[CampaignClosed]("campaign.closed", Lasting)
	register[CampaignReopened]("campaign.reopened", Lasting)
	register[SeatAdded]("seat.added", Lasting)
	register[SeatRenamed]("seat.renamed", Wording)
	register[SeatRevoked]("seat.revoked", Lasting)
	register[SeatReissued]("seat.reissued", Lasting)
}

// The rulesets.
const (
	RulesetThews    = "thews"
	RulesetPantry   = "pantry"
	RulesetFreeform = "freeform"
)

// CampaignCreated is every journal's first event.
type CampaignCreated struct {
	Title   string `json:"title" text:"free"`
	Ruleset string `json:"ruleset"`
	Format  int    `json:"format"`
	// Origin is the campaign's permanent id, the same on every server.
	Origin string `json:"origin"`
	// Key is the verifier key of the server that signs its checkpoints.
	Key string `json:"key"`
	// World is the origin of the campaign whose map and lore this one began with.
	World string `json:"world,omitempty"`
}

// How a campaign arrives on a server.
const (
	Imported = "imported"
	Restored = "restored"
)

// CampaignArrived joins an imported or restored journal to the server that now holds it.
type CampaignArrived struct {
	How string `json:"how"`
	// Previous is the signed checkpoint of everything before this event.
	Previous string `json:"previous"`
	Key      string `json:"key"`
	// ReadOnly is set when sealed events could have changed the game.
	ReadOnly bool `json:"read_only,omitempty"`
}

// Who rolls the dice of the GM's characters.
const (
	FoeDiceServer = "server"
	FoeDiceTable  = "table"
)

// Settings are the GM's choices for a campaign.
type Settings struct {
	FoeDice   string `json:"foe_dice"`
	TypedDice bool   `json:"typed_dice"`
	// RealDice is set if the heroes roll physical dice, so that forms ask for the faces.
	RealDice bool `json:"real_dice,omitempty"`
}

// CampaignConfigured holds all the settings, as they are from now on.
type CampaignConfigured struct{ Settings }

// CampaignClosed puts a campaign out of the list and stops play in it.
type CampaignClosed struct {
	Text string `json:"text,omitempty" text:"free"`
}

// CampaignReopened undoes CampaignClosed.
type CampaignReopened struct{}

// SeatAdded makes a seat, whose id is the event's.
type SeatAdded struct {
	Name string `json:"name" text:"name"`
	Role Role   `json:"role"`
}

// SeatRenamed gives a seat another name, under which its earlier entries are read too.
type SeatRenamed struct {
	Seat string `json:"seat"`
	Name string `json:"name" text:"name"`
	Was  string `json:"was"`
}

// SeatRevoked ends a seat's token.
type SeatRevoked struct {
	Seat string `json:"seat"`
}

// SeatReissued ends a seat's token and allows a new one.
type SeatReissued struct {
	Seat string `json:"seat"`
}
