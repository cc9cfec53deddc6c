package book

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"

	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const pngScale = 2

// chartPNG paints the map for word processors, not all of which show SVG.
func chartPNG(c chart) ([]byte, error) {
	canvas := image.NewRGBA(image.Rect(0, 0, c.Width*pngScale, c.Height*pngScale))
	for _, s := range c.Shapes {
		paint(canvas, s)
	}
	serif, err := opentype.Parse(liberationserifregular.TTF)
	if err != nil {
		return nil, fmt.Errorf("read the map's font: %w", err)
	}
	face, err := opentype.NewFace(serif, &opentype.FaceOptions{Size: labelSize * pngScale, DPI: 72})
	if err != nil {
		return nil, fmt.Errorf("size the map's font: %w", err)
	}
	for _, l := range c.Labels {
		pen := font.Drawer{Dst: canvas, Src: image.NewUniform(color.RGBA(l.Colour)), Face: face}
		pen.Dot = fixed.P(int(l.X*pngScale), int(l.Y*pngScale))
		pen.Dot.X -= pen.MeasureString(l.Text) / 2
		pen.DrawString(l.Text)
	}
	var out bytes.Buffer
	err = png.Encode(&out, canvas)
	return out.Bytes(), err
}

// paint rasterises only the shape's own box: a map may have hundreds of small ones.
func paint(canvas *image.RGBA, s shape) {
	var box image.Rectangle
	for _, p := range s.Points {
		x, y := int(p.X*pngScale), int(p.Y*pngScale)
		box = box.Union(image.Rect(x, y, x+1, y+1))
	}
	box = box.Intersect(canvas.Bounds())
	outline := vector.NewRasterizer(box.Dx(), box.Dy())
	draw := outline.MoveTo
	for _, p := range s.Points {
		draw(float32(p.X*pngScale)-float32(box.Min.X), float32(p.Y*pngScale)-float32(box.Min.Y))
		draw = outline.LineTo
	}
	outline.ClosePath()
	outline.Draw(canvas, box, image.NewUniform(color.RGBA(s.Colour)), image.Point{})
}
