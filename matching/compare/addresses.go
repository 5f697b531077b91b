package compare

import (
	"strings"

	"namesake/matching/normalise"
)

// Addresses compares two addresses.
func Addresses(a, b *normalise.Address) Level {
	place := places(a, b)
	elsewhere := place == SameState || place == Different
	line := streetLines(a, b)
	switch {
	case line == Unknown || line == Different:
		return place
	case !elsewhere:
		return line
	case line == Same && (place == SameState || a.ZIP == "" || b.ZIP == ""):
		// 12 Main St is in every town, but a town's name and code can both be wrong.
		return Similar
	}
	return place
}

// places compares city, state and ZIP code.
func places(a, b *normalise.Address) Level {
	zips, cities, states := both(a.ZIP, b.ZIP), both(a.City, b.City), both(a.State, b.State)
	statesFit := !states || a.State == b.State
	switch {
	case zips && a.ZIP == b.ZIP:
		return SameZIP
	case cities && a.City == b.City && statesFit:
		return SameCity
	case cities && Words(a.City, b.City) != Different && (statesFit || zips && Typos(a.ZIP, b.ZIP) == 1):
		return SameCity
	case !zips && !cities && statesFit:
		return Unknown
	case states && a.State == b.State:
		return SameState
	}
	return Different
}

// streetLines compares the box, or the number, street and unit.
func streetLines(a, b *normalise.Address) Level {
	if both(a.Box, b.Box) && a.Box == b.Box {
		return Same
	}
	if !both(a.Street, b.Street) {
		return Unknown
	}
	street := streets(a, b)
	numbers := both(a.Number, b.Number)
	sameNumber := numbers && a.Number == b.Number
	switch {
	case street == Different:
		if sameNumber && both(a.Extra, b.Extra) && Words(a.Extra, b.Extra) != Different {
			return Similar
		}
		return Different
	case sameNumber && both(a.Unit, b.Unit) && a.Unit != b.Unit:
		return OtherUnit
	case sameNumber && street == Same:
		return Same
	case sameNumber, numbers && street == Same && Typos(a.Number, b.Number) == 1:
		return OneTypo
	case !numbers, Typos(a.Number, b.Number) == 1:
		return Similar
	}
	return SameStreet
}

// streets compares the streets' names, either of which may have swallowed its type or a city.
func streets(a, b *normalise.Address) Level {
	level := Words(a.Street, b.Street)
	switch {
	case level == Same && both(a.Direction, b.Direction) && a.Direction != b.Direction:
		return OneTypo
	case level != Different:
		return level
	case extends(a.Street, b.Street) || extends(b.Street, a.Street):
		return OneTypo
	case a.Extra != "" && extends(a.Extra, b.Street) || b.Extra != "" && extends(b.Extra, a.Street):
		return Similar
	}
	return Different
}

// extends reports whether long is short with more around it, allowing a typo.
func extends(long, short string) bool {
	const telling = 4
	if len(short) < telling || len(long) < len(short) {
		return false
	}
	return strings.Contains(long, short) || len(short) > telling+1 && Typos(long[:len(short)], short) <= 1
}

func both(a, b string) bool { return a != "" && b != "" }

// ClosestAddress returns how well the closest of two identities' addresses agree.
func ClosestAddress(a, b *normalise.Identity) Level {
	return closest(Address, a.Addresses, b.Addresses, Addresses).Level
}
