// Package chart draws columns, lines, bars and curves with axes and values on hover, and the same as a table.
package chart

import (
	"math"
	"strconv"

	"namesake/matching/words"
	"namesake/ui/look"
)

// Form is how a chart is drawn.
type Form int

// Columns and Lines run along time. Bars run down a list, as far as there is room.
const (
	Columns Form = iota
	Lines
	Bars
)

// Data is a value of each series at each point.
type Data struct {
	Title, Subtitle string
	Form            Form
	// Stacked says that the series add up to something.
	Stacked bool
	Unit    Unit
	// Axis says what the points are.
	Axis   string
	Points []Point
	Series []Series
}

// Point is a period or a category: in full, as an axis shows it, and as a file does.
type Point struct{ Name, Short, Key string }

// Named returns a point that is always written one way.
func Named(name string) Point { return Point{name, name, name} }

// Series has a value for each point, or NaN where there is none.
type Series struct {
	Name   string
	Colour look.Colour
	Values []float64
}

func orZero(value float64) float64 {
	if math.IsNaN(value) {
		return 0
	}
	return value
}

// reach is how far a point's marks go: their sum if they are stacked, or else the highest.
func (d *Data) reach(point int) (reach float64) {
	for _, s := range d.Series {
		if value := orZero(s.Values[point]); d.Stacked {
			reach += value
		} else {
			reach = max(reach, value)
		}
	}
	return reach
}

func (d *Data) hasTotal() bool { return d.Stacked && len(d.Series) > 1 }

// Unit says how values are written.
type Unit int

// A Share runs from 0 to 1.
const (
	Count Unit = iota
	Share
	Milliseconds
	Dollars
)

// Write writes a value in full.
func (u Unit) Write(value float64) string {
	switch {
	case math.IsNaN(value):
		return "–"
	case u == Share:
		return strconv.FormatFloat(100*value, 'f', 1, 64) + "%"
	case u == Milliseconds && value < 10:
		return strconv.FormatFloat(value, 'f', 3, 64) + " ms"
	case u == Milliseconds:
		return strconv.FormatFloat(value, 'f', 1, 64) + " ms"
	case u == Dollars:
		return words.Dollars(int64(math.Round(100 * value)))
	}
	return words.Number(int(math.Round(value)))
}

// sixPlaces rounds a value to six decimal places, and writes it with no trailing zeros.
func sixPlaces(value float64) string {
	return strconv.FormatFloat(math.Round(value*1e6)/1e6, 'f', -1, 64)
}

// tick writes a round value briefly.
func (u Unit) tick(value float64) string {
	text := words.Number(int(math.Round(value)))
	switch {
	case u == Share:
		return sixPlaces(100*value) + "%"
	case u == Milliseconds:
		return sixPlaces(value) + " ms"
	case value >= 1e6:
		text = sixPlaces(value/1e6) + "M"
	}
	if u == Dollars {
		return "$" + text
	}
	return text
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that covers a value in so many steps.
func roundStep(most float64, steps int) float64 {
	rough := most / float64(max(steps, 1))
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, step := range []float64{power, 2 * power, 5 * power} {
		if step >= rough*(1-1e-9) {
			return step
		}
	}
	return 10 * power
}

// scale runs from zero to a round value.
type scale struct {
	step  float64
	steps int
}

func (d *Data) scale(points, mostSteps int) scale {
	var most float64
	for point := range points {
		most = max(most, d.reach(point))
	}
	if most == 0 {
		most = 1
	}
	step := roundStep(most, mostSteps)
	if d.Unit == Count || d.Unit == Dollars {
		step = max(step, 1)
	}
	return scale{step, int(math.Ceil(most/step - 1e-9))}
}

// part returns how far along the scale a value is, from 0 to 1.
func (s scale) part(value float64) float32 { return float32(orZero(value) / s.step / float64(s.steps)) }
