package normalise

import (
	"slices"
	"strconv"
)

// zipPrefixes holds, for each state, the first and last of the three-digit prefixes that its ZIP codes have.
// A few towns on a border take their mail from the state next door.
var zipPrefixes = map[string][][2]int{
	"aa": {{340, 340}}, "ae": {{90, 98}}, "ak": {{995, 999}}, "al": {{350, 369}}, "ap": {{962, 966}},
	"ar": {{716, 729}}, "as": {{967, 967}}, "az": {{850, 865}}, "ca": {{900, 961}}, "co": {{800, 816}},
	"ct": {{60, 69}}, "dc": {{200, 200}, {202, 205}, {569, 569}}, "de": {{197, 199}}, "fl": {{320, 339}, {341, 349}},
	"ga": {{300, 319}, {398, 399}}, "gu": {{969, 969}}, "hi": {{967, 968}}, "ia": {{500, 528}}, "id": {{832, 838}},
	"il": {{600, 629}}, "in": {{460, 479}}, "ks": {{660, 679}}, "ky": {{400, 427}}, "la": {{700, 714}},
	"ma": {{10, 27}, {55, 55}}, "md": {{205, 219}}, "me": {{39, 49}}, "mi": {{480, 499}}, "mn": {{550, 567}},
	"mo": {{630, 658}, {726, 726}}, "mp": {{969, 969}}, "ms": {{386, 397}}, "mt": {{590, 599}}, "nc": {{270, 289}},
	"nd": {{580, 588}}, "ne": {{680, 693}}, "nh": {{30, 38}}, "nj": {{70, 89}}, "nm": {{870, 884}}, "nv": {{889, 898}},
	"ny": {{5, 5}, {63, 63}, {100, 149}}, "oh": {{430, 459}}, "ok": {{730, 731}, {734, 749}}, "or": {{970, 979}},
	"pa": {{150, 196}}, "pr": {{6, 7}, {9, 9}}, "ri": {{28, 29}}, "sc": {{290, 299}}, "sd": {{570, 577}},
	"tn": {{370, 385}}, "tx": {{733, 733}, {739, 739}, {750, 799}, {885, 885}}, "ut": {{840, 847}},
	"va": {{201, 201}, {205, 205}, {220, 246}}, "vi": {{8, 8}}, "vt": {{50, 54}, {56, 59}}, "wa": {{980, 994}},
	"wi": {{530, 549}}, "wv": {{247, 268}}, "wy": {{820, 831}, {834, 834}},
}

// ZIPIsOutsideState reports whether an address names a US state, and a ZIP code that the state does not have.
func (a *Address) ZIPIsOutsideState() bool {
	spans, isState := zipPrefixes[a.State]
	code, err := strconv.Atoi(a.ZIP)
	if !isState || len(a.ZIP) != zipLength || err != nil {
		return false
	}
	prefix := code / 100
	return !slices.ContainsFunc(spans, func(span [2]int) bool { return span[0] <= prefix && prefix <= span[1] })
}
