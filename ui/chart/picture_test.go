package chart

import (
	"bytes"
	"image/color"
	"image/png"
	"math"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"namesake/ui/kit"
	"namesake/ui/look"
)

func TestASavedLineRunsThroughItsValuesAndBreaksAtAGap(t *testing.T) {
	test.NewTempApp(t).Settings().SetTheme(look.Theme(look.Light))
	data := &Data{Form: Lines, Series: []Series{{"Checks", look.Accent, []float64{1, 3, math.NaN(), 3}}}}
	for _, name := range []string{"a", "b", "c", "d"} {
		data.Points = append(data.Points, Named(name))
	}
	drawing := kit.NewDrawing(0, 0, data.Draw)
	drawing.Resize(fyne.NewSize(400, 300))
	var file bytes.Buffer
	if err := PictureOf(drawing).WritePNG(&file); err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	p := newPlot(data, drawing.Size())
	inked := func(x, y float32) bool {
		at := pixel(fyne.NewPos(x, y))
		return color.NRGBAModel.Convert(picture.At(at.X, at.Y)) == look.Of(look.Accent)
	}
	if between, gap := inked((p.x(0)+p.x(1))/2, p.y(2)), inked(p.x(2), p.y(3)); !between || gap {
		t.Errorf("ink between two values: %v; in the gap: %v", between, gap)
	}
}
