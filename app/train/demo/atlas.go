package demo

import (
	"fmt"
	"strconv"
	"strings"

	"namesake/assets"
)

// atlas is an invented map: real states, with their ZIP prefixes and area codes, full of towns that do not exist.
type atlas struct {
	words       map[string][]string
	places      urn[*place]
	streetTypes urn[abbreviated]
}

type state struct {
	code   string
	places urn[*place]
}

type town struct {
	name, areaCode string
	state          *state
	places         []*place
}

// place is the area of one ZIP code.
type place struct {
	zip  int
	town *town
}

// abbreviated is a word that is written short or in full.
type abbreviated struct{ short, long string }

type street struct {
	name            string
	direction, kind abbreviated
}

type home struct {
	place  *place
	street street
	number int
	unit   string
	// A postBox has a number and no street.
	postBox bool
	phone   string
}

func newAtlas() *atlas {
	a := &atlas{words: wordLists(assets.DemoPlaces)}
	for _, row := range a.words["street types"] {
		parts := strings.Split(row, ":")
		a.streetTypes.add(abbreviated{parts[0], parts[1]}, float64(tableNumber(parts[2])))
	}
	d := newDice(0, 0)
	for _, row := range a.words["states"] {
		parts := strings.Split(row, ":")
		code, millions, areaCodes := parts[0], tableNumber(parts[1]), strings.Split(parts[4], ",")
		firstPrefix, lastPrefix := tableNumber(parts[2]), tableNumber(parts[3])
		a.addState(d, code, millions, firstPrefix, lastPrefix, areaCodes)
	}
	return a
}

func tableNumber(text string) int {
	number, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return number
}

// addState fills a state with towns, whose sizes fall with their rank as real towns' do.
func (a *atlas) addState(d dice, code string, millions, firstPrefix, lastPrefix int, areaCodes []string) {
	const placesPerMillion = 40
	s := &state{code: code}
	places := millions * placesPerMillion
	step := max(1, (lastPrefix-firstPrefix+1)*100/(places+1))
	for rank, made := 1, 0; made < places; rank++ {
		t := &town{name: a.townName(d), areaCode: pick(d, areaCodes...), state: s}
		size := places / (8 * rank)
		for range min(max(size, 1), places-made) {
			p := &place{zip: firstPrefix*100 + 1 + made*step, town: t}
			people := float64(d.skewed(2_000, 50_000))
			if size > 0 {
				people = float64(d.between(20_000, 70_000))
			}
			t.places = append(t.places, p)
			s.places.add(p, people)
			a.places.add(p, people)
			made++
		}
	}
}

func (a *atlas) townName(d dice) string {
	name := pick(d, a.words["town beginnings"]...) + pick(d, a.words["town endings"]...)
	if d.chance(0.08) {
		return pick(d, a.words["town prefixes"]...) + name
	}
	return name
}

// near returns where someone moves to: most stay in their town or their state.
func (a *atlas) near(d dice, from *place) *place {
	roll := d.Float64()
	switch {
	case roll < 0.25:
		return from
	case roll < 0.50:
		return pick(d, from.town.places...)
	case roll < 0.80:
		return from.town.state.places.draw(d)
	}
	return a.places.draw(d)
}

func (w *world) newHome(d dice, p *place) *home {
	const streetsPerPlace = 250
	h := &home{place: p, phone: newPhone(d, p), number: d.skewed(20, 20_000) - 19}
	if d.chance(0.025) {
		h.postBox = true
		return h
	}
	h.street = w.street(p, d.skewed(10, streetsPerPlace))
	if d.chance(0.27) {
		h.unit = newUnit(d)
	}
	return h
}

// street returns the same street whenever it is asked for, so that strangers can live on one.
func (w *world) street(p *place, number int) street {
	d := newDice(uint64(p.zip), uint64(number))
	s := street{kind: w.streetTypes.draw(d)}
	roll := d.Float64()
	switch {
	case roll < 0.45:
		s.name = pickEarly(d, w.words["streets"])
	case roll < 0.70:
		s.name = w.townName(d)
	default:
		s.name = plain(w.naming.familyName(d))
	}
	if d.chance(0.2) {
		s.direction.short, s.direction.long, _ = strings.Cut(pick(d, w.words["directions"]...), ":")
	}
	return s
}

// nextDoor returns another apartment in the same building, or another house on the same street.
func (h *home) nextDoor(d dice) *home {
	other := *h
	other.phone = newPhone(d, h.place)
	if h.unit != "" {
		other.unit = newUnit(d)
	} else {
		other.number += 2 * d.between(1, 12)
	}
	return &other
}

func newUnit(d dice) string {
	switch d.IntN(4) {
	case 0:
		return fmt.Sprintf("%d%c", d.between(1, 12), 'A'+d.IntN(6))
	case 1:
		return strconv.Itoa(100*d.between(1, 9) + d.between(1, 20))
	case 2:
		return string(rune('A' + d.IntN(6)))
	}
	return strconv.Itoa(d.skewed(1, 60))
}

func newPhone(d dice, p *place) string {
	return p.town.areaCode + strconv.Itoa(d.between(200, 999)) + d.digits(4)
}
