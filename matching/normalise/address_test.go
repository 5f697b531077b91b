package normalise

import (
	"strings"
	"testing"

	"namesake/matching/record"
)

// labelled writes the known parts of addresses, each after a letter for its field.
func labelled(addresses []Address) string {
	var parts []string
	for _, a := range addresses {
		for _, part := range [][2]string{
			{"", a.Number}, {"d:", a.Direction}, {"s:", a.Street}, {"t:", a.StreetType}, {"u:", a.Unit},
			{"bldg:", a.Building}, {"floor:", a.Floor}, {"room:", a.Subunit},
			{"b:", a.Box}, {"x:", a.Extra}, {"c:", a.City}, {"r:", a.State}, {"z:", a.ZIP},
		} {
			if part[1] != "" {
				parts = append(parts, part[0]+part[1])
			}
		}
	}
	return strings.Join(parts, " ")
}

var addressLines = map[string]string{
	"220 Orchard Street":                            "220 s:orchard t:st",
	"3220 Orchard St Apt 4":                         "3220 s:orchard t:st u:4",
	"3220 Orchard St., Apt. No. 4-B":                "3220 s:orchard t:st u:4b",
	"3220 Orchard St #12A":                          "3220 s:orchard t:st u:12a",
	"3220 Orchard St 4B":                            "3220 s:orchard t:st u:4b",
	"Suite 900, 1450 N City Rd":                     "1450 d:n s:city t:rd u:900",
	"4/12 Wattle Cres":                              "12 s:wattle t:cres u:4",
	"12 1/2 Oak St":                                 "12 s:oak t:st",
	"59-17 Kiln Blvd, 17th Floor":                   "5917 s:kiln t:blvd floor:17",
	"N165 W2123 Kiln Ct":                            "n165w2123 s:kiln t:ct",
	"9 Fenn Rd, Boise, ID 83702":                    "9 s:fenn t:rd c:boise r:id z:83702",
	"9 Fenn Rd Boise Idaho 83702-1234 USA":          "9 s:fenn t:rd c:boise r:id z:83702",
	"9 Fenn Rd\nSanta Fe, New Mexico":               "9 s:fenn t:rd c:santafe r:nm",
	"9 Fenn Rd, Boston MA 2134":                     "9 s:fenn t:rd c:boston r:ma z:02134",
	"9 Fenn Rd 83702":                               "9 s:fenn t:rd z:83702",
	"9 Fenn Rd San Ramon":                           "9 s:fenn t:rd c:sanramon",
	"14 Heron Ct":                                   "14 s:heron t:ct",
	"14 Blue Heron Ct, 61602":                       "14 s:blueheron t:ct z:61602",
	"14 Heron Court, Peoria IL":                     "14 s:heron t:ct c:peoria r:il",
	"14 Heron Ct Hartford CT":                       "14 s:heron t:ct c:hartford r:ct",
	"14 Heron St NE":                                "14 d:ne s:heron t:st",
	"14 Heron St Omaha NE 68102":                    "14 s:heron t:st c:omaha r:ne z:68102",
	"14 Heron Ave S.E. Washington D.C. 20003":       "14 d:se s:heron t:ave c:washington r:dc z:20003",
	"14 Heron Ave East Providence RI":               "14 s:heron t:ave c:eastprovidence r:ri",
	"14 Heron Pl St Louis, MO":                      "14 s:heron t:pl c:saintlouis r:mo",
	"400 Dock St Ste 2, Tacoma, WA 98402":           "400 s:dock t:st u:2 c:tacoma r:wa z:98402",
	"91 St Ebba St, Dayton, OH 45402":               "91 s:saintebba t:st c:dayton r:oh z:45402",
	"91 N. St. Ebba Street":                         "91 d:n s:saintebba t:st",
	"91 Port St Lucie Blvd":                         "91 s:portsaintlucie t:blvd",
	"12 Park St":                                    "12 s:park t:st",
	"12 Court St":                                   "12 s:court t:st",
	"12 Lane Ln":                                    "12 s:lane t:ln",
	"9 Hill":                                        "9 s:hill",
	"Center Ct":                                     "s:center t:ct",
	"5 N St":                                        "5 s:n t:st",
	"5 N St NW":                                     "5 d:nw s:n t:st",
	"5 West Street":                                 "5 s:west t:st",
	"5 North Washington":                            "5 d:n s:washington",
	"5 Forest Hill Road":                            "5 s:foresthill t:rd",
	"41 Tansy Row, Akron, OH 44301":                 "41 s:tansy t:row c:akron r:oh z:44301",
	"12 Lot St":                                     "12 s:lot t:st",
	"12 Box Elder Rd":                               "12 s:boxelder t:rd",
	"830 Fifth Avenue":                              "830 s:5th t:ave",
	"830 W 42 St":                                   "830 d:w s:42nd t:st",
	"830 Avenue B":                                  "830 s:b t:ave",
	"1200 West U.S. Highway 50":                     "1200 d:w s:50 t:us",
	"1200 County Road GV, Appleton, WI":             "1200 s:gv t:cr c:appleton r:wi",
	"P.O. Box 917, Eldora, IA 50627":                "b:po917 c:eldora r:ia z:50627",
	"PO BOX 12987":                                  "b:po12987",
	"62 Larkspindle Rd PO Box 917, Eldora, IA":      "62 s:larkspindle t:rd b:po917 c:eldora r:ia",
	"PSC 731 Box 4086, APO AE 09012":                "b:psc731box4086 c:apo r:ae z:09012",
	"PSC 731, Box 4086":                             "b:psc731box4086",
	"Rural Route 2 Box 14":                          "b:rr2box14",
	"Skyline Towers, 705 Kiln Ave":                  "705 s:kiln t:ave x:skylinetowers",
	"Skyline Apartments 705 Kiln Ave, Salem, OR":    "705 s:kiln t:ave x:skylineapartments c:salem r:or",
	"Boise, ID 83702":                               "c:boise r:id z:83702",
	"Lindauer Strasse 23, 56422 Essen":              "23 s:lindauer t:st c:essen z:56422",
	"Lindauerstraße 23":                             "23 s:lindauer t:st",
	"Feldweg 10, FL-9495 Triesen, Liechtenstein":    "10 s:feldweg c:triesen z:09495",
	"No 32, Street 12 Phnom Penh Cambodia":          "32 s:12 t:st c:phnompenh",
	"8 Kiln Place, Leeds, LS11 1UU, United Kingdom": "8 s:kiln t:pl c:leeds z:ls111uu",
	"177 tansystreet":                               "177 s:tansy t:st",
	"32 tansy ecircuit":                             "32 s:tansy t:cct",
	"57 tansy s treet":                              "57 s:tansy t:st",
	"1200 Highway 71 Business Lowell AR":            "1200 s:71business t:hwy c:lowell r:ar",
	"61 East Elm Marion Kansas":                     "61 d:e s:elm c:marion r:ks",
	"Elm Street Station PO Box 67 Salem OR":         "b:po67 x:elmstreetstation c:salem r:or",
	"9 Fenn Rd, Penthouse Suite":                    "9 s:fenn t:rd u:ph",
	"9 Fenn Rd Highlands Ranch CO 80126":            "9 s:fenn t:rd c:highlandsranch r:co z:80126",
	"9 Fenn Rd Longboat Key FL 34228":               "9 s:fenn t:rd c:longboatkey r:fl z:34228",
	"9 Fenn Rd Upper Darby PA":                      "9 s:fenn t:rd c:upperdarby r:pa",
	"9 Fenn Rd Two Harbors MN":                      "9 s:fenn t:rd c:twoharbors r:mn",
	"9 Fenn Rd Rear Tulsa OK":                       "9 s:fenn t:rd u:rear c:tulsa r:ok",
	"9 N Lake Front Dr":                             "9 d:n s:lakefront t:dr",
	"9 N Front St":                                  "9 d:n s:front t:st",
	"9 W Side Ave":                                  "9 d:w s:side t:ave",
	"9 Post Office Rd":                              "9 s:postoffice t:rd",
	"9 Old Farm Rd #4":                              "9 s:oldfarm t:rd u:4",
	"9 Country Rd El Paso TX":                       "9 s:country t:rd c:elpaso r:tx",
	"9 Eight Mile Rd":                               "9 s:8mile t:rd",
	"Unit 2050 Box 4190 DPO AP 96278":               "b:unit2050box4190 c:dpo r:ap z:96278",
	"USS Nimitz FPO Armed Forces Pacific 96620":     "b:ussnimitz c:fpo r:ap z:96620",
	"c/o Acme Corp":                                 "",
	"Apt 5 12 Oak St":                               "12 s:oak t:st u:5",
	"Unknown":                                       "",
	"n/a":                                           "",
}

func TestAddressLines(t *testing.T) {
	for written, want := range addressLines {
		if got := labelled(Of(&record.Identity{Addresses: []record.Address{{Line: written}}}).Addresses); got != want {
			t.Errorf("%q is read as %q, want %q", written, got, want)
		}
	}
}

func TestARouteIsShownWithItsKindFirst(t *testing.T) {
	written := record.Address{Line: "1180 St Rte 9W"}
	read := Of(&record.Identity{Addresses: []record.Address{written}}).Addresses[0]
	if got := read.SpacedLike(written).String(); got != "1180 SR 9W" {
		t.Errorf("%q is shown as %q", written.Line, got)
	}
}

func TestAddressColumns(t *testing.T) {
	for written, want := range map[record.Address]string{
		{City: "St. Louis", State: "Missouri", ZIP: "63104-1234"}: "c:saintlouis r:mo z:63104",
		{City: "N. Miami", State: "Fla."}:                         "c:northmiami r:fl",
		{State: "N.Y.", ZIP: "100381234"}:                         "r:ny z:10038",
		{ZIP: "2134"}:                                             "z:02134",
		{ZIP: "2134.0"}:                                           "z:02134",
		{ZIP: "21341234"}:                                         "z:02134",
		{ZIP: "757"}:                                              "z:00757",
		{State: "NSW", ZIP: "M1S 1T4"}:                            "r:nsw z:m1s1t4",
		{City: "unknown", State: "N/A", ZIP: "00000"}:             "",
		{Line: "9 Fenn Rd, Boise, ID 83702", City: "Boise"}:       "9 s:fenn t:rd c:boise r:id z:83702",
		{Line: "9 Fenn Rd, The Willows", City: "Boise"}:           "9 s:fenn t:rd x:thewillows c:boise",
	} {
		if got := labelled(Of(&record.Identity{Addresses: []record.Address{written}}).Addresses); got != want {
			t.Errorf("%+v is read as %q, want %q", written, got, want)
		}
	}
}
