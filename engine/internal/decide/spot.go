package decide

import "github.com/skald-journal/skald/events"

// Spot is embedded in a command that names a spot on the map.
type Spot struct {
	X *float64 `json:"x" min:"0" max:"100" doc:"From the left edge."`
	Y *float64 `json:"y" min:"0" max:"100" doc:"From the top edge."`
}

// Point returns the spot as an event holds it.
func (s Spot) Point() events.Point { return events.Point{X: *s.X, Y: *s.Y} }
