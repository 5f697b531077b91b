package compare

import (
	"strings"
	"testing"

	"namesake/matching/normalise"
	"namesake/matching/record"
)

// Each group spells one address in several ways, and no two groups are one address.
var addressSpellings = []string{
	"1180 State Route 9W | 1180 St Rte 9W | 1180 SR 9-W | 1180 NY-9W | 1180 S.R. 9W | 1180 New York State Route 9W",
	"1180 State Route 12 | 1180 St. Rt. Twelve | 1180 SR12 | 1180 State Hwy No. 12 | 1180 FL 12 | 1180 State Route #12",
	"1180 County Road 12 | 1180 CR 12 | 1180 Co Rd 12 | 1180 Cty. Hwy. 12 | 1180 C.R. 12 | 1180 County Road Twelve",
	"1180 County Road 21 | 1180 CR-21 | 1180 County Rd Twenty-One",
	"1180 Township Road 12 | 1180 Twp Rd 12 | 1180 TR 12",
	"1180 US Hwy 1 N | 1180 N U.S. Highway One | 1180 US-1 North | 1180 US Route 1 | 1180 Highway 1",
	"1180 Old US 1 | 1180 Old Highway 1",
	"1180 US 1 Business | 1180 Business US Hwy 1 | 1180 US-1 Bus",
	"1180 I-95 | 1180 Interstate 95 | 1180 I95 | 1180 Interstate Highway 95",
	"1180 FM 1960 W | 1180 Farm to Market Road 1960 West | 1180 F.M. 1960 Rd W | 1180 FM1960",
	"1180 FM 1961 | 1180 Farm Road 1961",
	"1180 E County Road 200 N | 1180 East CR 200 North | 1180 E Co Rd 200N",
	"1180 E County Road 200 S | 1180 E CR 200 South",
	"1180 N 300 W | 1180 North 300 West",
	"N165 W2123 County Road AA | N165W2123 CTH AA | N 165 W 2123 County Trunk Highway AA",
	"W1180 County Road E | W 1180 Co Rd E",
	"9 Oak St Bldg 2 Apt 5 | 9 Oak St Apt 5, Building Two | Bldg 2, 9 Oak St #5 | 9 Oak St Apt5 Bldg. No. 2",
	"9 Oak St Bldg 3 Apt 5 | 9 Oak St Unit 05 Bldg 3",
	"9 Elm St Fl 3 Ste 300 | 9 Elm St Suite 300, Third Floor | 9 Elm St 3rd Fl | 9 Elm St Ste 300 | 9 Elm St Floor 3rd",
	"9 Elm St Fl 21 Ste 2100 | 9 Elm St Twenty-First Floor #2100",
	"9 Ash St Ste 200 Rm 5 | 9 Ash St Room 5 Suite 200 | 9 Ash St Rm 5",
	"9 Ash St Ste 200 Rm 6",
	"12 Oak Gateway Basement | 12 Oak Gtwy Bsmt | 12 Oak Gatewy, Apt Bsmt",
	"12 Oak Gateway Rear | 12 Oak Gtwy #Rear",
	"12 Oak Gateway Upper | 12 Oak Gtwy Uppr | 12 Oak Gtwy Upper Level",
	"12 Oak Gateway Penthouse 2 | 12 Oak Gtwy PH 2 | 12 Oak Gtwy Apt PH2",
	"12 Oak Gateway Apt 2",
	"12 Mill Creek Road | 12 Ml Crk Rd | 12 Mill Creek Rd c/o Acme Corp | C/O 3M Company 12 Mill Crk Rd",
	"12 Mill Creek Court",
	"One Conagra Dr | 1 Conagra Drive | c/o Acme Corp One Conagra Dr | Attn: Legal, 1 Conagra Dr",
	"250 W 34th St | One Penn Plaza, 250 West Thirty-Fourth Street | 1 Penn Plz 250 W 34 St",
	"3655 N W 87TH AVE PO BOX 1347 | 3655 Northwest 87th Avenue | 3655 N.W. Eighty Seventh Av",
	"415 Mission St | Acme Tower 415 Mission Street | Two Liberty Place, 415 Mission St",
	"1211 Avenue of the Americas | 1211 Ave of the Americas",
	"PSC 731 Box 4086 | P.S.C. 731, Box #4086 | Box 4086, PSC 731 | PSC 731 PO Box 4086",
	"CMR 731 Box 4086 | CMR731 Box 4086",
	"Unit 731 Box 4086 | 52nd Signal Bn Unit 731, Box 4086",
	"USS Nimitz | U.S.S. Nimitz (CVN 68) | USS Nimitz CVN-68",
	"USS Carl Vinson | USS Carl Vinson CVN70",
	"RR 2 Box 14 | Rural Route Two, Box 14 | R.R. #2 Box 14 | RFD 02 Box 14 | Route 2 Box 14 | RR2 Buzon 14",
	"HC 2 Box 14 | Highway Contract Route 2 Box 14 | Star Route 2 Box 14 | HC-02 Box 14",
	"PO Box 14 | P.O. Box No. 14 | Apartado 14 | POBox14 | Post Office Box 0014",
	"Urb Las Flores 150 Calle Luna | Urbanización Las Flores, Calle Luna #150 | Urb. Las Flores Calle Luna 150",
	"Urb Monte Verde 150 Calle Luna",
	"B12 Calle 5 | B-12 Calle 5 | Calle 5 B-12",
	"1500 Ave Ponce de Leon | Avenida Ponce de León 1500 | 1500 Ponce de Leon Ave",
	"Carr 2 Km 5.2 | Carretera 2, Km 5 Hm 2 | PR-2 Km. 5.2",
}

func TestSpellingsOfOneAddressAreTheSameAndNoOthers(t *testing.T) {
	type spelling struct {
		group   int
		line    string
		address normalise.Address
	}
	var all []spelling
	for group, lines := range addressSpellings {
		for line := range strings.SplitSeq(lines, " | ") {
			for _, written := range []record.Address{
				{Line: line, City: "Tulsa", ZIP: "74105"}, {Line: line + ", Tulsa OK 74105"},
			} {
				read := normalise.Of(&record.Identity{Addresses: []record.Address{written}})
				all = append(all, spelling{group, written.Line, read.Addresses[0]})
			}
		}
	}
	for _, a := range all {
		for _, b := range all {
			if level := Addresses(&a.address, &b.address); (level == Same) != (a.group == b.group) {
				t.Errorf("%q (%v) and %q (%v) compare as %v", a.line, a.address, b.line, b.address, level)
				break
			}
		}
	}
}

func TestLevelsOfRoadsAndUnits(t *testing.T) {
	for lines, want := range map[[2]string]Level{
		{"80 County Road 12", "80 County Road 21"}:           SameZIP,
		{"80 County Road 12", "80 State Route 12"}:           SameZIP,
		{"80 FM 1960", "80 FM 1961"}:                         SameZIP,
		{"80 Oak St Fl 3", "80 Elm St Fl 3"}:                 SameZIP,
		{"80 Oak St Fl 3", "80 Oak St Fl 4"}:                 OtherUnit,
		{"80 Oak St Bldg 2 Apt 5", "80 Oak St Bldg 3 Apt 5"}: OtherUnit,
		{"80 Oak St Bldg 2 Apt 5", "80 Oak St Apt 2-5"}:      Same,
		{"80 Route 9W", "80 Route 9 West"}:                   Same,
		{"80 Oak Hl", "80 Oak Hill Rd"}:                      Same,
	} {
		read := normalise.Of(&record.Identity{Addresses: []record.Address{
			{Line: lines[0], ZIP: "74105"}, {Line: lines[1], ZIP: "74105"},
		}}).Addresses
		if got := Addresses(&read[0], &read[1]); got != want {
			t.Errorf("%q compare as %v, want %v", lines, got, want)
		}
	}
}
