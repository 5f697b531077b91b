package normalise

import (
	"fmt"
	"strings"
	"testing"

	"namesake/matching/record"
)

// formOf reads "name=Ann Lee ¦ dob=1990-04-02", whose values may hold any other punctuation.
func formOf(line string) *record.Applicant {
	var id record.Identity
	var parts record.Name
	var address record.Address
	single := map[string]*string{
		"dob": &id.BirthDate, "tax_id": &id.TaxID,
		"first_name": &parts.First, "middle_name": &parts.Middle, "last_name": &parts.Last, "suffix": &parts.Suffix,
		"address": &address.Line, "city": &address.City, "state": &address.State, "zip": &address.ZIP,
	}
	lists := map[string]*[]string{
		"company": &id.Companies, "document": &id.Documents, "phone": &id.Phones, "email": &id.Emails,
	}
	for pair := range strings.SplitSeq(line, " ¦ ") {
		switch column, value, _ := strings.Cut(pair, "="); {
		case column == "name":
			id.Names = append(id.Names, record.Name{Full: value})
		case lists[column] != nil:
			*lists[column] = append(*lists[column], value)
		default:
			*single[column] = value
		}
	}
	if parts != (record.Name{}) {
		id.Names = append(id.Names, parts)
	}
	if address != (record.Address{}) {
		id.Addresses = []record.Address{address}
	}
	return &record.Applicant{Identity: id}
}

func under(column string, values ...string) []string {
	lines := make([]string, len(values))
	for i, value := range values {
		lines[i] = column + "=" + value
	}
	return lines
}

// expectDoubt checks that each form's only doubt is of a kind and about a column.
func expectDoubt(t *testing.T, kind DoubtKind, column string, forms ...string) {
	t.Helper()
	for _, line := range forms {
		if doubts := Doubts(formOf(line), today); len(doubts) != 1 || doubts[0].Kind != kind || doubts[0].Column != column {
			t.Errorf("%q has doubts %v, want one of kind %d about %s", line, doubts, kind, column)
		}
	}
}

func TestAValueThatIsNotOfItsBoxsKindIsUnread(t *testing.T) {
	for column, values := range map[string][]string{
		"name": {
			"Orrin Vale\nDOB: 06/19/1951\n12 Main St\nDayton, OH 45406",
			"Orrin Vale DOB: 06/19/1951 12 Main St Dayton, OH 45406",
			"Orrin Vale\t06/19/1951\t12 Main St", "Orrin Vale 06/19/1951", "Orrin Vale June 19 1951", "Name: Orrin Vale",
			"Orrin Vale 531-27-6408", "Orrin Vale 531276408", "Orrin Vale 937-555-0143", "Orrin Vale <orrin@example.org>",
			"Orrin\nVale", "Orrin Vale; Dayton", "Orrin Vale 12 Church St Denver CO 80203", "Orrin Vale Main Street Dayton",
			"Orrin Vale Dayton OH", "Vale, Orrin, Dayton, Ohio", "0rrin Vale", "12 Main St", "06/19/1951",
			"Unknown", "N/A", "...",
			"Orrin Vale (also Viktor Brenkovar)", "Orrin Vale (aka Viktor Brenkovar)", "Jos? Garc?a", "JosÃ© Garcia",
			"Jos\uFFFD Garcia", "محمد الدرويشي", "דוד לוי", "𐌰𐌻𐌰 𐍂𐌴𐌹𐌺𐍃",
			"Orrin Vale would like one checking account today", strings.Repeat("a", 1001), "Acme LLC 12 Main St Dayton OH 45406",
		},
		"company": {
			"Acme LLC\n12 Main St", "Acme LLC EIN: 84-3391027", "Acme LLC 84-3391027", "Acme LLC (937) 555-0143",
			"Acme LLC 12 Main St Dayton OH 45406", "Acme LLC sales@example.org", "Unknown", "Linda Ashcombe", "Ashcombe, David",
			"David and Linda Nguyen-Orr",
		},
		"dob": {
			"soon", "1951", "02/30/1951", "2041-05-14", "01/01/1900", "00/00/0000", "unknown", "N/A", "531-27-6408",
			"06/19/1951 and 03/04/1955", "06/19/1951 12 Main St", "Orrin Vale 06/19/1951", "06/19/1951 03041955",
		},
		"tax_id": {
			"531-27-640", "06/19/1951", "937-555-0143", "applied for", "XXX-XX-XXXX", "Orrin 6408", "531-27-6408 402-61-7735",
		},
		"phone": {
			"555", "000-000-0000", "999-999-9999", "123-456-7890", "none", "531-27-6408", "531276408", "06/19/1951",
			"937-555-014", "12 Main St Dayton 45406", "937-555-0143 or 937-555-0188", "orrin5550143@example.org",
			"Linda Orr 937-555-0143",
		},
		"email": {
			"orrin", "none@none.com", "N/A", "937-555-0143", "orrin vale@example.org", "orrin@example.org 937-555-0143",
		},
		"document": {"58", "none", "000000", "531-27-6408", "06/19/1951", "orrin51@example.org", "Passport 540018772"},
		"address": {
			"unknown", "same as above", "Orrin Vale", "orrin@example.org", "937-555-0143", "06/19/1951", "531-27-6408",
			"12 Main St, Dayton, OH 45406 Phone: 9375550143",
		},
		"city":  {"N/A", "45406", "Dayton, OH 45406"},
		"state": {"45406", "unknown"},
		"zip":   {"Dayton", "00000", "99999", "937-555-0143"},
	} {
		expectDoubt(t, Unread, column, under(column, values...)...)
	}
	expectDoubt(t, Unread, "first_name",
		"first_name=Unknown ¦ last_name=Vale", "first_name=Orrin 06/19/1951 ¦ last_name=Vale")
	expectDoubt(t, Unread, "suffix", "first_name=Orrin ¦ last_name=Vale ¦ suffix=Brenkovar")
	expectDoubt(t, Unread, "middle_name", "middle_name=Orrin ¦ dob=1951-06-19")
}

func TestEveryOtherPartyOnAFormIsNoticed(t *testing.T) {
	expectDoubt(t, OtherParty, "name", under("name",
		"David and Linda Nguyen-Orr", "David & Linda Orr", "David Orr or Linda Orr", "David + Linda Orr", "David/Linda Orr",
		"David Orr / Linda Nguyen", "David Orr, Linda Nguyen", "Viktor Brenkovar, Stanimir Quirozaga", "David Orr, Linda",
		"David Orr - Linda Nguyen", "David Orr Linda Nguyen", "David Orr Linda Orr",
		"Orr, David and Linda", "Orr, David/Linda",
		"Mr and Mrs David Orr", "Mr. & Mrs. David Orr", "David Orr et al",
		"David Orr with Linda Orr", "Juan Perez y Maria Lopez",
		"David Orr FBO Linda Orr", "David Orr c/o Linda Orr", "David Orr TTEE", "David Orr JTWROS", "Estate of David Orr",
		"David Orr, custodian for Amy Orr", "David Orr dba Orr Tools",
		"David Orr d/b/a 24 Hour Tools", "David Orr and Acme LLC",
		"David Orr ¦ company=Acme LLC", "David Orr ¦ name=Linda Orr", "David Orr Living Trust ¦ dob=1951-06-19",
		"Orrin Vale\tYsolde Crane", "Orr Family Trust, David Orr TTEE ¦ dob=1951-06-19",
	)...)
	expectDoubt(t, OtherParty, "company", under("company",
		"David Orr dba Orr Tools", "Acme LLC dba Orr Tools", "Acme LLC c/o David Orr",
		"Acme LLC, David Orr", "Acme LLC David Orr",
		"Acme LLC by David Orr", "Acme LLC and Birch Inc", "Acme LLC / Birch Inc", "David Orr, Acme LLC", "David Orr TTEE",
	)...)
	expectDoubt(t, OtherParty, "first_name",
		"first_name=David and Linda ¦ last_name=Orr", "first_name=David/Linda ¦ last_name=Orr")
	expectDoubt(t, OtherParty, "last_name",
		"first_name=David ¦ last_name=Orr and Linda Nguyen", "first_name=David ¦ last_name=Orr TTEE")
	expectDoubt(t, OtherParty, "tax_id", "name=David Orr ¦ tax_id=84-3391027", "company=Acme LLC ¦ tax_id=531-27-6408")
}

func TestPartOfANameIsAskedAgain(t *testing.T) {
	partial := under("name", "Vale", "O. Vale", "Orrin V.", "Иван Петров", "王小明")
	expectDoubt(t, Partial, "name", partial...)
	expectDoubt(t, Partial, "company", "company=Orrin Brenkovar")
}

func TestWhatHonestPeopleWriteIsUnderstood(t *testing.T) {
	for column, values := range map[string][]string{
		"name": {
			"Orrin Vale", "VALE, ORRIN J", "Vale Sr., Orrin", "Dr. Orrin J. Vale III, D.D.S.", "Orrin Vale 3rd", "Orrin\tVale",
			"Robert (Bob) Vale", `Robert "Bob" Vale`, "J. Randall Vale", "María José García López", "Garcia Lopez, Maria Elena",
			"de la Cruz Ortega, Juan Carlos", "Van Der Berg, Anna Marie", "José Ortega y Gasset", "Mary Anne Smith-Jones",
			"John Paul George Smith", "Nguyen Thi Lan", "Ben Or Levy", "Ira Glassworth",
			"Max Born", "Jim Church", "Anna St. John",
			"Muhammad Abd al-Rahman bin Khalid al-Darvoshi", "Siobhán O’Néill", "Nan Null", "FNU Sukarto", "Linnea Do",
			"João Gonçalves", "JOÃO SÃO PEDRO", "Orrin Vale aka Viktor Brenkovar", "Mary Lou Lane", "Mary Beth Ann Washington",
			"Robert Vale ¦ name=Bob Vale", "Mary Vale ¦ name=Mary Orr", "Muhammad Darvoshi ¦ name=محمد الدرويشي",
			"Acme Tools LLC", "73058 Inc", "Hale & Voss",
		},
		"company": {
			"3M Company", "1-800-Petals.com, Inc.", "123 Main Street LLC", "John Wiley & Sons, Inc.", "Acme Inc /DE/", "AT&T",
			"Hale, Voss & Orr LLP", "Fern Auto Trust 2019-1", "Sterling Real Estate Trust", "Acme Inc. Retirement Plan",
			"Robert Baird & Co", "Ann Taylor ¦ tax_id=84-3391027", "Acme LLC fka Birch LLC", "Acme LLC ¦ tax_id=843391027",
		},
		"dob": {
			"6/19/51", "19510619", "June 19th, 1951", "the 19th of June 1951", "19-Jun-1951", "DOB 06/19/1951",
			"1951-06-19T00:00:00Z", "1951-06-19 00:00:00.000", "6/19/1951 12:00:00 AM", "Tuesday, June 19, 1951", "19JUN1951",
		},
		"tax_id": {"531-27-6408", "531 27 6408", "SSN: 531276408", "XXX-XX-6408", "***-**-6408", "6408", "123-45-6789"},
		"phone": {
			"(937) 555-0143", "+1 937 555 0143 ext. 12", "937.555.0143 x204", "555-0143", "+44 20 7946 0958", "+352 4796 1234",
			"011 49 30 901820", "030/901820", "937-555-0143; 937-555-0188", "cell: 937-555-0143", "937-555-0143 (work)",
		},
		"email": {
			"orrin@example.org", `"Vale, Orrin" <orrin@example.org>`, "a1@example.org, b2@example.org", "Email: o@example.org",
		},
		"document": {"D1234567", "OH D123-456-78-901", "540018772", "604 118 273", "531-27-6408 ¦ tax_id=531-27-6408"},
		"address": {
			"12 Main St", "12 Main St\nDayton, OH 45406-1234", "12 1/2 Elm St #4-B", "PO Box 917", "Dayton, OH", "41-15 45th St",
			"General Delivery ¦ city=Eldora ¦ state=IA ¦ zip=50627", "10 Fern Rd ¦ city=London ¦ zip=SW1A 1AA",
		},
		"first_name": {
			"Mary Anne ¦ middle_name=NMN ¦ last_name=de la Cruz ¦ suffix=Jr.", "FNU ¦ last_name=Sukarto", "Li ¦ last_name=Na",
		},
	} {
		for _, line := range under(column, values...) {
			if doubts := Doubts(formOf(line), today); doubts != nil {
				t.Errorf("%q has doubts %v", line, doubts)
			}
		}
	}
}

func FuzzDoubtsNeverQuoteAValue(f *testing.F) {
	for _, seed := range []string{
		"Orrin Vale\nDOB: 06/19/1951", "a & b, c/o (d", "dba aka y et", "+", "1:", "王 llc, inc",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		const marker = "zq7zq"
		for _, value := range []string{text, text + " " + marker} {
			applicant := record.Applicant{Identity: filledWith(value).Identity}
			if said := fmt.Sprint(Doubts(&applicant, today)); strings.Contains(said, marker) {
				t.Errorf("%q is quoted in %s", value, said)
			}
		}
	})
}

func BenchmarkDoubts(b *testing.B) {
	applicant := &record.Applicant{Identity: typicalRecord().Identity}
	b.ReportAllocs()
	for b.Loop() {
		Doubts(applicant, today)
	}
}

func TestNoneForAFormerNameOrAddressIsNoDoubt(t *testing.T) {
	for _, none := range []string{"none", "N/A", "NA", "-", "Same", "not applicable", ""} {
		form := formOf("name=Orrin Vale ¦ name=" + none + " ¦ address=12 Elm St, Dayton, OH 45406")
		form.Addresses = append(form.Addresses, record.Address{Line: none})
		if doubts := Doubts(form, today); doubts != nil {
			t.Errorf("%q has doubts %v", none, doubts)
		}
	}
	expectDoubt(t, Unread, "name", "name=none ¦ name=Orrin Vale")
	for _, surname := range []string{"Blank", "BLANK", "Na", "Null", "Nunn", "王"} {
		if SaysNone(surname) {
			t.Errorf("%s is taken for no name", surname)
		}
	}
}
