package book

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"unicode/utf8"
)

// A chart is the map as filled shapes and centred labels, which SVG, PDF and PNG can all draw.
type chart struct {
	Width, Height int
	Shapes        []shape
	Labels        []label
	taken         []image.Rectangle
}

type point struct{ X, Y float64 }

type shape struct {
	Points []point
	Colour ink
}

// A label's point is the middle of its baseline.
type label struct {
	point
	Text   string
	Size   float64
	Colour ink
}

type ink color.RGBA

func (c ink) String() string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

var (
	parchment = ink{0xf4, 0xea, 0xd2, 0xff}
	sepia     = ink{0x3a, 0x2e, 0x22, 0xff}
	rust      = ink{0x8a, 0x2d, 0x1c, 0xff}
	haloes    = []ink{{0xf0, 0xe1, 0xc4, 0xff}, {0xeb, 0xd6, 0xb5, 0xff}, {0xe5, 0xc8, 0xa4, 0xff}}
)

const (
	chartWidth, chartHeight = 640, 480
	chartMargin             = 56 // room for the widest halo
	labelSize               = 16
	longestLabel            = 32 // the key gives the whole name
)

func drawChart(m Map) chart {
	c := chart{Width: chartWidth, Height: chartHeight}
	c.frame()
	for ring, colour := range haloes {
		for _, pole := range m.Poles {
			radius := float64(46 - 13*ring)
			c.Shapes = append(c.Shapes, star(position(pole), 18, radius, radius, colour))
		}
	}
	for _, pole := range m.Poles {
		c.mark(position(pole), star(position(pole), 4, 13, 4, rust), 13)
	}
	for _, place := range m.Places {
		c.mark(position(place), star(position(place), 8, 4, 4, sepia), 4)
	}
	for _, pole := range m.Poles {
		c.label(position(pole), strings.ToUpper(pole.Name), 15, rust)
	}
	for _, place := range m.Places {
		c.label(position(place), place.Name, 7, sepia)
	}
	return c
}

func position(m Mark) point {
	along := func(percent, length float64) float64 {
		return chartMargin + min(max(percent, 0), 100)/100*(length-2*chartMargin)
	}
	return point{along(m.X, chartWidth), along(m.Y, chartHeight)}
}

// frame draws a double rule as nested boxes.
func (c *chart) frame() {
	for i, inset := range []float64{0, 2.5, 6, 7} {
		right, bottom := chartWidth-inset, chartHeight-inset
		corners := []point{{inset, inset}, {right, inset}, {right, bottom}, {inset, bottom}}
		c.Shapes = append(c.Shapes, shape{corners, []ink{sepia, parchment}[i%2]})
	}
}

// star is a disc when its two radii are equal.
func star(centre point, tips int, outer, inner float64, colour ink) shape {
	s := shape{Colour: colour}
	for i := range 2 * tips {
		radius := []float64{outer, inner}[i%2]
		sin, cos := math.Sincos(float64(i) * math.Pi / float64(tips))
		s.Points = append(s.Points, point{centre.X + radius*sin, centre.Y - radius*cos})
	}
	return s
}

func (c *chart) mark(at point, s shape, radius float64) {
	c.Shapes = append(c.Shapes, s)
	c.taken = append(c.taken, image.Rect(int(at.X-radius), int(at.Y-radius), int(at.X+radius), int(at.Y+radius)))
}

// label sets a name on whichever side of its mark covers least of what is drawn already.
func (c *chart) label(at point, text string, gap float64, colour ink) {
	text = oneLine(text)
	if runes := []rune(text); len(runes) > longestLabel {
		text = string(runes[:longestLabel-1]) + "…"
	}
	half := float64(utf8.RuneCountInString(text)) * labelSize * 0.24
	if text == strings.ToUpper(text) {
		half *= 1.45
	}
	var best point
	var bestBox image.Rectangle
	least := math.MaxInt
	for _, offset := range []point{{0, gap + 13}, {0, -gap - 3}, {gap + half, 5}, {-gap - half, 5}, {0, gap + 30}, {0, -gap - 20}} {
		spot := point{min(max(at.X+offset.X, half+12), chartWidth-half-12), at.Y + offset.Y}
		box := image.Rect(int(spot.X-half), int(spot.Y-13), int(spot.X+half), int(spot.Y+3))
		if covered := c.covered(box); covered < least {
			best, bestBox, least = spot, box, covered
		}
	}
	c.taken = append(c.taken, bestBox)
	c.Labels = append(c.Labels, label{best, text, labelSize, colour})
}

func (c *chart) covered(box image.Rectangle) (area int) {
	for _, other := range c.taken {
		overlap := box.Intersect(other)
		area += overlap.Dx() * overlap.Dy()
	}
	return area
}
