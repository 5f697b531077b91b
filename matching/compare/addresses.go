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
		if sameNumber && sameBuildingName(a, b) {
			return Similar
		}
		return Different
	case urbanizationsDiffer(a, b):
		return Different
	case sameNumber && unitsDiffer(a, b):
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

func sameBuildingName(a, b *normalise.Address) bool {
	return both(a.Extra, b.Extra) && a.Urbanization() == "" && Words(a.Extra, b.Extra) != Different
}

func urbanizationsDiffer(a, b *normalise.Address) bool {
	one, other := a.Urbanization(), b.Urbanization()
	return both(one, other) && Words(one, other) == Different && !extends(one, other) && !extends(other, one)
}

// unitsDiffer reports whether a building, floor or unit that both sides give is not the same.
func unitsDiffer(a, b *normalise.Address) bool {
	if differ(a.Building, b.Building) || differ(a.Floor, b.Floor) || differ(a.Subunit, b.Subunit) {
		return true
	}
	return differ(a.Unit, b.Unit) && !standsFor(a, b) && !standsFor(b, a)
}

// standsFor reports whether a lone unit is the other side's second one, or two of its parts run together: Room 5 for
// Suite 200 Room 5, and Apt 2-5 for Bldg 2 Apt 5.
func standsFor(lone, parts *normalise.Address) bool {
	return lone.Subunit == "" && (lone.Unit == parts.Subunit || lone.Unit == parts.Unit+parts.Subunit) ||
		lone.Building == "" && lone.Unit == parts.Building+parts.Unit
}

// routes compares two numbered roads. A digit makes another road, so nothing counts as a typo.
func routes(a, b *normalise.Address) Level {
	system, _ := a.Route()
	other, _ := b.Route()
	switch {
	case differ(system, other):
		return Different
	case a.Street == b.Street && differ(a.Direction, b.Direction):
		return OneTypo
	case a.Street == b.Street, a.Street == b.Street+b.Direction, b.Street == a.Street+a.Direction: // 9W and 9 West
		return Same
	}
	return Different
}

func isRoute(a *normalise.Address) bool {
	_, is := a.Route()
	return is
}

// swallowsType is true of Oak Hill Rd and Oak Hill, whose Hill was read as its type.
func swallowsType(long, short *normalise.Address) bool {
	return strings.HasPrefix(long.Street, short.Street) && long.Street == short.FullStreet()
}

// streets compares the streets' names, either of which may have swallowed its type or a city.
func streets(a, b *normalise.Address) Level {
	if isRoute(a) && isRoute(b) {
		return routes(a, b)
	}
	level := Words(a.Street, b.Street)
	switch {
	case level != Same && (swallowsType(a, b) || swallowsType(b, a)) && !differ(a.Direction, b.Direction):
		return Same
	case level == Same && (differ(a.Direction, b.Direction) || differ(a.StreetType, b.StreetType)):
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
	return strings.Contains(long, short) || len(short) > telling+1 && withinOneTypo(long[:len(short)], short)
}

func both(a, b string) bool { return a != "" && b != "" }

func differ(a, b string) bool { return both(a, b) && a != b }

// ClosestAddress returns how well the closest of two identities' addresses agree.
func ClosestAddress(a, b *normalise.Identity) Level {
	return closest(Address, a.Addresses, b.Addresses, Addresses).Level
}
