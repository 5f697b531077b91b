package scan

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"namesake/app/files/scan/scantest"
	"namesake/matching/record"
	"namesake/matching/words"
)

var today = time.Date(2027, 1, 4, 0, 0, 0, 0, time.UTC)

// summary has each of an applicant's values, with a slash between the parts of a name or an address.
func summary(a *record.Applicant) string {
	var all []string
	for _, n := range a.Names {
		all = append(all, words.JoinWith("/", n.Full, n.First, n.Middle, n.Last, n.Suffix))
	}
	all = slices.Concat(all, a.Companies, []string{a.BirthDate, a.TaxID})
	for _, at := range a.Addresses {
		all = append(all, words.JoinWith("/", at.Line, at.City, at.State, at.ZIP))
	}
	all = slices.Concat(all, a.Phones, a.Emails, a.Documents, []string{a.DocumentIssuer, a.DocumentExpires})
	return words.JoinWith(" | ", all...)
}

type reading struct {
	name, text, want string
	// doubt is part of a doubt, and is empty if there must be none.
	doubt string
}

func wantReadings(t *testing.T, readings []reading) {
	t.Helper()
	for _, r := range readings {
		got, err := read(r.text, today)
		doubts := strings.Join(got.Doubts, " ")
		if err != nil || summary(&got.Applicant) != r.want {
			t.Errorf("%s: got %q, %v\nwant %q", r.name, summary(&got.Applicant), err, r.want)
		} else if !strings.Contains(doubts, r.doubt) || r.doubt == "" && doubts != "" {
			t.Errorf("%s: the doubts are %q, want %q", r.name, doubts, r.doubt)
		}
		if !IsBlock(r.text) {
			t.Errorf("%s is not a block", r.name)
		}
	}
}

const (
	robertsRest = " | 03/14/1981 | 418 ALDER ST/SEATTLE/WA/98101 | WDL4H7K29PB3 | WA | 03/14/2041"
	robert      = "ROBERT/JAMES/HALLORAN" + robertsRest
	runTogether = "sent nothing between"
)

func separatedBy(separator, text string) string {
	return strings.NewReplacer("\n", separator, "\r", separator, "\x1e", "").Replace(text)
}

func TestEveryVersionOfBarcodeIsRead(t *testing.T) {
	old := func(version int, born, expires string, names ...string) string {
		return scantest.Barcode(version, append(names, "DAG418 ALDER ST", "DAISEATTLE", "DAJWA", "DAK98101      ",
			"DAQWDL4H7K29PB3", "DBA"+expires, "DBB"+born)...)
	}
	first := func(names ...string) string { return old(1, "19810314", "20410314", names...) }
	whole := scantest.License()
	wantReadings(t, []reading{
		{"version 10", whole, robert, ""},
		{"version 1", first("DAAHALLORAN,ROBERT,JAMES", "DBG1"), robert, ""},
		{"version 1 in parts", first("DABHALLORAN", "DACROBERT", "DADJAMES"), robert, ""},
		{"version 1 undivided", first("DAAROBERT J HALLORAN"), "ROBERT J HALLORAN" + robertsRest, ""},
		{
			"version 1 with an SSN and an alias", first("DAAHALLORAN$ROBERT$$JR", "DBK531276408", "DBNHALE,BOB"),
			"ROBERT/HALLORAN/JR | BOB/HALE" + strings.Replace(robertsRest, "| 418", "| 531-27-6408 | 418", 1), "",
		},
		{"version 2", old(2, "03141981", "03142041", "DCSHALLORAN", "DCTROBERT,JAMES"), robert, ""},
		{"version 3", old(3, "03141981", "03142041", "DCSHALLORAN", "DCTROBERT JAMES"), robert, ""},
		{"a short header", strings.Replace(whole, "100002DL", "0202DL", 1), robert, ""},
		{"AAMVA for ANSI", strings.Replace(whole, "ANSI ", "AAMVA", 1), robert, ""},
		{"another separator in the header", strings.Replace(whole, "\x1e", "\x1c", 1), robert, ""},
		{"a wrong offset", strings.Replace(whole, "DL0041", "DL0977", 1), robert, ""},
		{"no repeated type", strings.Replace(whole, "DLDCA", "DCA", 1), robert, ""},
		{"Caps Lock", strings.ToLower(whole), robert, ""},
		{"a scanner's prefix", "]L2" + whole, robert, ""},
		{"a second try", whole[:90] + whole, robert, "more than one scan"},
		{"empty values", scantest.License("DADNONE", "DAHunavl", "DCUNONE"), "ROBERT/HALLORAN" + robertsRest, ""},
		{"an alias", scantest.License("DBNHALE"), "ROBERT/JAMES/HALLORAN | ROBERT/JAMES/HALE" + robertsRest, ""},
		{"a cut name", scantest.License("DDFT"), robert, "whole first name"},
		{"ZIP+4", scantest.License("DAK981011234"), strings.Replace(robert, "98101", "98101-1234", 1), ""},
		{"a second line", scantest.License("DAHAPT 4"), strings.Replace(robert, " ST/", " ST, APT 4/", 1), ""},
		{"no such day", scantest.License("DBB02301981"), strings.Replace(robert, " | 03/14/1981", "", 1), "no birth date"},
		{
			"Canada", scantest.License("DBB19810314", "DBA20410314", "DAIVICTORIA", "DAJBC", "DAKV8W 1P6  ", "DCGCAN"),
			strings.NewReplacer("SEATTLE", "VICTORIA", "WA", "BC", "98101", "V8W 1P6").Replace(robert), "",
		},
		{"tabs", separatedBy("\t", whole), robert, ""},
		{"Windows lines", separatedBy("\r\n", whole), robert, ""},
		{"spelled separators", separatedBy("<LF>", whole), robert, ""},
		{"spaces", separatedBy(" ", whole), robert, runTogether},
		{"bars", separatedBy("|", whole), robert, runTogether},
		{"no separators", separatedBy("", whole), robert, runTogether},
		{"no line feeds", strings.ReplaceAll(whole, "\n", ""), robert, runTogether},
		{"version 1 with none", separatedBy("", first("DAAHALLORAN,ROBERT,JAMES")), robert, runTogether},
	})
}

func TestNamesThatHoldIDsSurviveWithoutSeparators(t *testing.T) {
	given := strings.Fields("DAKOTA LINDA ADAM DAVID DAISY AMANDA JORDAN DAWN ADA")
	for _, first := range given {
		for _, middle := range given {
			for last := range strings.FieldsSeq("ADAMS DAY MCDADE ADAIR") {
				marked := scantest.License("DAC"+first, "DAD"+middle, "DCS"+last, "DAG9 DAKOTA AVE", "DAIDAYTON")
				unmarked := strings.NewReplacer("DDEN\n", "", "DDFN\n", "", "DDGN\n", "").Replace(marked)
				want, _ := Read(marked)
				for _, text := range []string{marked, unmarked} {
					if got, err := Read(separatedBy("", text)); summary(&got.Applicant) != summary(&want.Applicant) {
						t.Errorf("%s %s %s: got %q, %v", first, middle, last, summary(&got.Applicant), err)
					}
				}
			}
		}
	}
}

func TestADocumentSaysWhatItIs(t *testing.T) {
	for text, want := range map[string]string{
		scantest.License(): "a driver's license", scantest.Passport: "a passport", scantest.PassportCard: "a passport card",
		strings.NewReplacer("DL0", "ID0", "DLDCA", "IDDCA").Replace(scantest.License()): "a state ID card",
	} {
		got, err := Read(text)
		a := &got.Applicant
		if err != nil || got.What != want || "a "+a.DocumentType != want {
			t.Fatalf("got %q of type %q, %v; want %q", got.What, a.DocumentType, err, want)
		}
		a.Names[0].Last = "CHANGED"
		if a.Scanned.Names[0].Last == "CHANGED" || a.Scanned.Documents[0] != a.Documents[0] || a.Scanned.Expires == "" {
			t.Errorf("%s keeps the scan %+v", want, a.Scanned)
		}
	}
}

func TestAScanThatIsCutShortIsNeverReadWrongly(t *testing.T) {
	for _, whole := range []string{scantest.License(), separatedBy("", scantest.License()), scantest.Passport} {
		want, _ := Read(whole)
		for end := range len(whole) {
			got, err := Read(whole[:end])
			if err == nil && summary(&got.Applicant) != summary(&want.Applicant) {
				t.Errorf("%q reads as %q", whole[:end], summary(&got.Applicant))
			}
			if end > 10 && err != nil && !errors.Is(err, ErrCutShort) {
				t.Errorf("%q: %v", whole[:end], err)
			}
			if IsWhole(whole[:end]) && end < len(whole)-3 {
				t.Errorf("%q is taken for whole", whole[:end])
			}
		}
	}
}

func TestAPassportOrACardIsRead(t *testing.T) {
	const maria = "MARIA/ELENA/OKAFOR REYES | 07/09/1988 | 584210937 | USA | 05/02/2039"
	wantReadings(t, []reading{
		{"a passport", scantest.Passport, maria, ""},
		{"on one line", separatedBy("", scantest.Passport), maria, ""},
		{"in small letters", strings.ToLower(separatedBy(" \r\n", scantest.Passport)), maria, ""},
		{"a child's card", scantest.PassportCard, "TUAN/PHAM | 02/28/2019 | C03005988 | USA | 01/01/2031", ""},
		{
			"a name with no room left", strings.Replace(scantest.Passport, "ELENA<<<<<<<<<<<<<<", "ELENA<GUADALUPE<CON", 1),
			strings.Replace(maria, "ELENA", "ELENA GUADALUPE CON", 1), "whole name",
		},
	})
	for digits, want := range map[string]string{"270104": "2027-01-04", "270105": "1927-01-05", "000229": "2000-02-29"} {
		if got := latestUpTo(digits, today).String(); got != want {
			t.Errorf("%s is %s, want %s", digits, got, want)
		}
	}
}

func TestAChangedDigitFailsItsCheck(t *testing.T) {
	for _, whole := range []string{scantest.Passport, scantest.PassportCard} {
		for at, c := range whole {
			if !unicode.IsDigit(c) {
				continue
			}
			_, err := Read(whole[:at] + fmt.Sprint((c-'0'+1)%10) + whole[at+1:])
			if err == nil || !strings.Contains(err.Error(), "check digit") {
				t.Errorf("a change at %d gives %v", at, err)
			}
		}
	}
}

func TestPastedBlocksAreRead(t *testing.T) {
	const (
		home    = "12 Elm St/Mobile/AL/36602"
		ann     = "Ann Lee | 3/4/1980 | 531-27-6408 | " + home
		noLabel = "no label for the name"
	)
	wantReadings(t, []reading{
		{"labels", "Name: Ann Lee\nDate of Birth: 3/4/1980\nSSN: 531-27-6408\nAddress: 12 Elm St\nMobile, AL 36602", ann, ""},
		{
			"a terminal's screen", "CUST NAME . . . : Ann  Lee     DOB: 3/4/1980 TIN: 531-27-6408\r\n----\r\n" +
				"ADDR 1..... 12 Elm St\r\nCITY   Mobile   ST   AL   ZIP   36602\r\n", ann, "",
		},
		{"two columns", "Name\tAnn Lee\nCity\tMobile\nState\tMI\n", "Ann Lee | Mobile/MI", ""},
		{"four columns", "Name\tAnn Lee\tCity\tKent\nDOB\t3/4/80\tState\tWA", "Ann Lee | 3/4/80 | Kent/WA", ""},
		{"two address blocks", "Ann Lee\n12 Elm St\nMobile, AL 36602\nBob Roe\n9 Fir Rd", "Ann Lee | " + home, "“9 Fir Rd”"},
		{"values under labels", "Name\nAnn Lee\nPhone:\n251-555-0143\nEmail:\n", "Ann Lee | 251-555-0143", ""},
		{"one line", "Name: Ann Lee, DOB: 3/4/1980", "Ann Lee | 3/4/1980", ""},
		{
			"a header", "Name\tDOB\tSSN\tStreet\tCity\tState\tZip\n" +
				"Ann Lee\t3/4/1980\t531-27-6408\t12 Elm St\tMobile\tAL\t36602\n", ann, "",
		},
		{"a header with commas", "Last Name,First Name,Phone\n\"Lee\",Ann,2515550143", "Ann/Lee | 2515550143", ""},
		{"no header", "Ann\tLee\t3/4/1980\t531-27-6408\t12 Elm St\tMobile\tAL\t36602", ann, noLabel},
		{
			"an address block", "Ann Lee\n12 Elm St\nApt 4\nMobile, AL  36602\n(251) 555-0143\nann@example.com",
			"Ann Lee | 12 Elm St, Apt 4/Mobile/AL/36602 | (251) 555-0143 | ann@example.com", noLabel,
		},
		{"a company", "Acme Tools LLC\n12 Elm St\nMobile AL 36602", "Acme Tools LLC | " + home, noLabel},
		{"only an address", "PO Box 9\nMobile, AL 36602", "PO Box 9/Mobile/AL/36602", ""},
		{
			"a document", "Name: Ann Lee\nDL Number: D1234567  DL State: CA  DL Expires: 1/2/2030\nID Type: License",
			"Ann Lee | D1234567 | CA | 1/2/2030", "",
		},
		{
			"labels with no colon", "Name: Ann Lee\nDOB 3/4/1980\nSSN 531-27-6408\nCell (502) 555-0133\nann@example.com",
			"Ann Lee | 3/4/1980 | 531-27-6408 | (502) 555-0133 | ann@example.com", "",
		},
		{"one with and one without", "Name: Ann Lee\nCell 502-555-0133 DOB: 3/4/80", "Ann Lee | 3/4/80 | 502-555-0133", ""},
		{"an empty label", "Name: Ann Lee\nSSN:\nann@example.com\nPhone:", "Ann Lee | ann@example.com", ""},
		{"a license", "Name: Ann Lee\nDL: KY O85-123-456 exp 02/03/2029", "Ann Lee | O85-123-456 | KY | 02/03/2029", ""},
		{"its state last", "Name: Ann Lee\nDL D1234567 (CA) Exp: 2/3/29", "Ann Lee | D1234567 | CA | 2/3/29", ""},
		{"letters of a number", "Name: Ann Lee\nDL: ZQ 1234567", "Ann Lee | ZQ 1234567", ""},
		{"two documents", "DL: D1234567\nPassport: 540018772 exp 2/3/29", "540018772 | D1234567", "expiry"},
		{"nothing former", "First: Ann\nLast: Lee\nMaiden name: none\nPrevious address: N/A", "Ann/Lee", ""},
		{"a sign-off", "DOB: 3/4/1980\nThanks, Jill", "3/4/1980", "“Thanks, Jill”"},
		{"a former name", "Name: Ann Lee\nFormer name: Ann Roe", "Ann Lee | Ann Roe", ""},
		{"an account's branch", "Name: Ann Lee\nBranch: 12\nBalance: 40.00", "Ann Lee", "“Branch” and “Balance”"},
	})
}

// hasNoPlace is true where a doubt tells of a value that was left out, which Unused may have told of already.
func hasNoPlace(r Result) bool { return strings.Contains(strings.Join(r.Doubts, " "), "no place") }

func TestWhatMayBeSomeoneElseIsLeftUnusedAndMasked(t *testing.T) {
	for _, text := range []string{
		"Name: Ann Lee\nSpouse SSN: 531-27-6408", "Ann Lee\nBob Roe\n12 Elm St", "Name\tDOB\tSpouse\nAnn Lee\t3/4/80\tBob",
		"Ann Lee\t529-11-2222\t531-27-6408", "Name\tAnn Lee\nSpouse Name\tBob Roe", "Name: Ann Lee\nOwner: Bob Roe",
	} {
		got, err := Read(text)
		if err != nil || len(got.Applicant.Unused) != 1 || len(got.Applicant.Names) != 1 || hasNoPlace(got) {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
		if told := fmt.Sprint(got.Doubts, got.Applicant.Unused); strings.Contains(told, "531") {
			t.Errorf("%q shows a tax ID in %s", text, told)
		}
	}
}

func TestWhatIsNotOneApplicantIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"": "not a license's", "Dear Ann,\nThanks for writing.": "not a license's", "Total: 12\nTax: 3": "not a license's",
		"Name\tDOB\nAnn Lee\t3/4/80\nBob Roe\t5/6/70": "one applicant at a time",
		"Ann Lee\t3/4/80\nBob Roe\t5/6/70":            "one applicant at a time",
		"Name\tDOB\tSSN\n":                            "only headings",
		"Name: Ann Lee\nName: Bob Roe":                "one person at a time",
		"DOB: 3/4/80\nBorn: 5/6/70":                   "two different values",
		"V" + scantest.Passport[1:]:                   "visa",
		scantest.Passport + scantest.Passport:         "not the length",
		strings.Repeat("Name: Ann Lee\n", MostBytes):  "too long",
	} {
		if _, err := Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %q", text, err, want)
		}
	}
}

func TestOnlyAScannersKeysAreSureToBeAScan(t *testing.T) {
	for keys, want := range map[string]Likeness{
		"@": Unsure, "@\n": Unsure, "@\t\tA": Unsure, "@ANSI": Unsure, "PATRICIA": Unsure, "IDUSA12345": Unsure,
		"@g": Typing, "@\x1f": Typing, "@ANSI.": Typing, "Pa": Typing, "P<3": Typing, "C030": Typing,
		"@\x1e": Scanning, "@\n\nA": Scanning, "@\n\x1f\nA": Scanning, "@ANSI 6": Scanning, "@\t\tAAMVA6": Scanning,
		"P<USA": Scanning, "PPCANLEE<": Scanning,
	} {
		if got := LikenessOf(keys); got != want {
			t.Errorf("%q is %v, want %v", keys, got, want)
		}
	}
}

func TestOneValueIsNoBlock(t *testing.T) {
	for _, text := range []string{"Ann Lee\r\n", "12 Elm St, Mobile, AL 36602", "ann@ansi.org", "C03005988", "Attn: Ann"} {
		if IsBlock(text) {
			t.Errorf("%q is a block", text)
		}
	}
}

func TestDamagedTextIsReadOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	samples := []string{
		scantest.License(), separatedBy("", scantest.License()), scantest.Passport, scantest.PassportCard,
		"Name: Ann Lee  DOB: 3/4/1980\nAddress: 12 Elm St\nMobile, AL 36602", "Name\tDOB\n\"Ann Lee\"\t3/4/1980",
	}
	scraps := []string{"", "\n", "\t", ":", "<", "\xff", "é", "ɐ", "DAD", "\"", "  ", ",", "\x00", "9", "ZWZW", "="}
	for range 3000 {
		text := samples[random.IntN(len(samples))]
		for range 1 + random.IntN(4) {
			from := random.IntN(len(text) + 1)
			text = text[:from] + scraps[random.IntN(len(scraps))] + text[min(len(text), from+random.IntN(3)):]
		}
		got, err := Read(text)
		if says := summary(&got.Applicant); (err == nil) == (says == "") || strings.ContainsFunc(says, unicode.IsControl) {
			t.Fatalf("%q gives %q, %v", text, says, err)
		}
	}
}

func TestMoreThanOneApplicantCouldHaveIsRefused(t *testing.T) {
	for _, text := range []string{
		scantest.License()[:43] + strings.Repeat("DCFDAGDAH", 1000), strings.Repeat("ann@example.com\n", 900),
	} {
		if _, err := Read(text); !errors.Is(err, ErrTooLong) {
			t.Errorf("%.60q gives %v", text, err)
		}
	}
}
