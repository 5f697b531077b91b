package lists

import (
	_ "embed"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"namesake/app/files/intake"
	"namesake/app/files/lists/liststest"
	"namesake/matching/watchlist"
)

func readText(t *testing.T, text string) (List, error) {
	t.Helper()
	found, err := Read(t.Context(), intake.StandardInput, intake.Options{Stdin: strings.NewReader(text)})
	if err != nil {
		return List{}, err
	}
	return found.Lists[0], nil
}

func mustReadText(t *testing.T, text string) List {
	t.Helper()
	list, err := readText(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func describe(entry *watchlist.Entry) string {
	var parts []string
	for _, name := range entry.Names {
		kind := "either"
		switch {
		case name.Weak:
			kind = "weak"
		case name.Person:
			kind = "person"
		case name.Organisation:
			kind = "organization"
		}
		parts = append(parts, kind+" "+name.Text)
	}
	for _, birth := range entry.Born {
		if birth.Unreadable() {
			parts = append(parts, "unreadable "+birth.Text)
		} else {
			parts = append(parts, "born "+birth.Text)
		}
	}
	for _, number := range entry.Numbers {
		parts = append(parts, number.Label+" "+number.Value)
	}
	for _, address := range entry.Addresses {
		parts = append(parts, "at "+address)
	}
	for _, programme := range entry.Programmes {
		parts = append(parts, "under "+programme)
	}
	return strings.Join(parts, "; ")
}

func linesOf(list List) []string {
	lines := []string{list.Name, list.Date}
	for i := range list.Entries {
		lines = append(lines, list.Entries[i].ID+": "+describe(&list.Entries[i]))
	}
	return append(lines, list.Notices...)
}

// expect compares a list's name, date, entries and notices.
func expect(t *testing.T, list List, want ...string) {
	t.Helper()
	if got := linesOf(list); !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

const oneThing = "Vessels, aircraft and other things (1) open no accounts, and are left out."

// These are invented lists, in their publishers' formats.
var (
	//go:embed testdata/ofac.xml
	ofacXML string
	//go:embed testdata/un.xml
	unXML string
	//go:embed testdata/uk.csv
	ukCSV string
	//go:embed testdata/uk.xml
	ukXML string
	//go:embed testdata/ofsi.csv
	ofsiCSV string
	//go:embed testdata/eu.csv
	euCSV string
	//go:embed testdata/eu.xml
	euXML string
	//go:embed testdata/eu-older.csv
	olderEUCSV string
	//go:embed testdata/csl.csv
	cslCSV string
	//go:embed testdata/opensanctions.csv
	openSanctionsCSV string
)

var (
	ukLines = []string{
		"UK Sanctions List", "2026-02-03",
		"RUS0001: person BRENKOVAR, Viktor Ivanovich; weak Vuko; " +
			"person Виктор Бренковар; born 04/03/1961; born dd/mm/1975; " +
			"Passport K5837204; at 9 Quay St, Croatia; under Russia",
		"RUS0002: organization ORVANE AVIONIKA; Registration number 1027700342; under Russia", oneThing,
	}
	euLines = []string{
		"EU financial sanctions", "2026-02-03",
		"13: person Brenkovar, Viktor; person Виктор Бренковар; born 1961-03-14; born circa 1975 to 1977; " +
			"National passport K5837204; at Split, CROATIA; under UKR",
		"14: organization Orvane Avionika; under UKR",
	}
)

// published has each format's invented file, and how it is read.
var published = map[string][]string{
	ofacXML: {
		"OFAC SDN", "2026-02-03",
		"101: person BRENKOVAR, Viktor; person QANTARI, Yusuf; weak VUKO; born 14 Mar 1961; born 1975 to 1977; " +
			"Passport K5837204; at Split, Croatia; under SDGT",
		"102: organization ORVANE AVIONIKA", oneThing, `Screening does not use "idCountry".`,
	},
	unXML: {
		"UN Security Council", "2026-02-03",
		"CDi.901: person VIKTOR IVANOVICH BRENKOVAR; person Виктор Бренковар; " +
			"person Yusuf Qantari; weak Vuko; weak Вуко; " +
			"born circa 1961; born 1950 to 1952; unreadable 30-35 years old; born 1975-05-01; born 1978; " +
			"passport OR 1961825; Passport K5837204; under DRC",
		"CDe.902: organization ORVANE AVIONIKA; organization Tarvela Air; at Split, Croatia",
		`A birth date cannot be read in 1 entry ("CDi.901"), so no birth date clears a hit there.`,
		`Screening does not use "NATIONALITY".`,
	},
	ukCSV: ukLines, ukXML: ukLines, euCSV: euLines, euXML: euLines,
	ofsiCSV: {
		"UK OFSI Consolidated List", "2026-02-03",
		"7001: person BRENKOVAR, Viktor; person Виктор Бренковар; " +
			"weak VUKO; weak Вуко; born 00/00/1961; " +
			"National ID (1) 44103525 (2) 77120334; at 9 Quay St, Croatia; under Russia",
		`Screening does not use "Nationality".`,
	},
	olderEUCSV: {
		"EU financial sanctions", "2026-02-03",
		"13: person Viktor Brenkovar; born 1961-03-14; ID number K5837204 (passport); under UKR",
	},
	cslCSV: {
		"US Consolidated Screening List", "",
		"101: person Viktor BRENKOVAR; person Yusuf QANTARI; born 1961-03-14; born 1975; Passport K5837204; " +
			"at Split, HR; under SDN; under SDGT; under IRAQ2",
		"a1f3: either Orvane Avionika; either Tarvela Air; either Orvane 13; under Entity List",
		oneThing, `Screening does not use "nationalities".`,
	},
	openSanctionsCSV: {
		"OpenSanctions", "2026-02-03",
		"Q1: person Viktor Brenkovar; person Yusuf Qantari; person Виктор Бренковар; " +
			"born 1961-03-14; born 1975-05; " +
			"ID number K5837204; ID number 7744001497; under PEPs",
		`NK-2: either Orvane Avionika; either Air; Tarvela; either OOO "Orvane"; under PEPs`,
		oneThing, `Screening does not use "countries".`,
	},
}

func TestPublishedListsAreReadWholeHoweverTheyWereSaved(t *testing.T) {
	for text, want := range published {
		expect(t, mustReadText(t, text), want...)
		saved := strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\n", "\r\n")
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved)
		if err != nil {
			t.Fatal(err)
		}
		expect(t, mustReadText(t, wide), want...)
	}
}

func TestXMLThatIsCutAnywhereIsRefused(t *testing.T) {
	for _, text := range []string{ofacXML, unXML, ukXML, euXML} {
		for length := 1; length < len(text); length += 7 {
			if list, err := readText(t, text[:length]); err == nil {
				t.Fatalf("%s was read from %d bytes", list.Name, length)
			}
		}
	}
}

func TestWhatIsNotReadIsRefusedByName(t *testing.T) {
	for text, cause := range map[string]string{
		`<Sanctions Version="3"><DistinctParties/></Sanctions>`: "OFAC's advanced XML is not read: load SDN.XML",
		`<sanctionsData/>`:                       "OFAC's enhanced XML is not read: load SDN.XML",
		`<ArrayOfFinancialSanctionsTarget/>`:     "ConList.xml is not read",
		`<!DOCTYPE html><html>Try later</html>`:  "web page",
		strings.ReplaceAll(cslCSV, "\n", "\r"):   "lines end as on an old Mac",
		`<sdnList></sdnList>`:                    "is empty",
		string(liststest.OFAC()["alt.csv"].Data): "name their folder",
		"Name 1,Name 6\nViktor,BRENKOVAR\n":      "load the UK's file as it is published",
		ukCSV[:len(ukCSV)-12]:                    "line 6 has 9 cells and the header has 15",
		strings.Replace(ukCSV, "Vu", "V\xfc", 1): "line 3 is not UTF-8",
		strings.Replace(cslCSV, "a1f3", "", 1):   "line 3: an entry has no ID",
	} {
		if _, err := readText(t, text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestOFACsTwoListsAreToldApart(t *testing.T) {
	nonSDN := strings.Replace(strings.ReplaceAll(ofacXML, "SDGT", "NS-PLC"), ">Entity<", ">Aircraft<", 1)
	if list := mustReadText(t, nonSDN); list.Name != "OFAC non-SDN" || !list.NameIsGuess {
		t.Errorf("by its programs it is %s", list.Name)
	}
	if list := mustRead(t, fstest.MapFS{"CONSOLIDATED.XML": {Data: []byte(ofacXML)}}); list.Name != "OFAC non-SDN" {
		t.Errorf("by its file's name it is %s", list.Name)
	}
}

func TestAFolderGivesEveryPublishedListInIt(t *testing.T) {
	files := liststest.OFAC()
	files["consolidated.xml"] = &fstest.MapFile{Data: []byte(unXML)}
	files["barred.csv"] = &fstest.MapFile{Data: []byte("name\nAnn Holt\n")}
	found, err := readFiles(t, files)
	lists := found.Lists
	if err != nil || len(lists) != 2 || lists[0].Name != unList || lists[1].Name != sdnList {
		t.Fatalf("got %v, %v", lists, err)
	}
	if !strings.Contains(found.Notice, `also holds "barred.csv"`) {
		t.Errorf("notice = %s", found.Notice)
	}
	files["sdn.xml"] = &fstest.MapFile{Data: []byte(ofacXML)}
	if _, err := readFiles(t, files); err == nil || !strings.Contains(err.Error(), "are both the list OFAC SDN") {
		t.Errorf("with one list twice: %v", err)
	}
}

func TestEveryValueOfAnOwnListCounts(t *testing.T) {
	expect(t, mustReadText(t, `id,name,dob,dob_2,aliases,ssn,tin,identifiers,phone,spouse,category
1,Viktor Brenkovar,1961-03-14; 1975-05-01,1962,Yusuf Qantari; Omar Zelnikov,`+
		`531-27-6408,7744001497,K5837204,208-555-0143,Ann Holt,Fraud
2,Orvane Avionika,,,,,,,,,
1,,after 1980,,,,,,,,
`), "Own list", "",
		"1: person Viktor Brenkovar; either Yusuf Qantari; either Omar Zelnikov; born 1961-03-14; born 1975-05-01; "+
			"born 1962; unreadable after 1980; Tax ID 531276408; identifiers K5837204; tin 7744001497; under Fraud",
		"2: either Orvane Avionika",
		`A birth date cannot be read in 1 entry ("1"), so no birth date clears a hit there.`,
		`Screening does not use "spouse" and "phone".`)

	expect(t, mustReadText(t, `{"RECORD_ID":"1","FEATURES":[{"NAME_FULL":"Viktor Brenkovar"},`+
		`{"DATE_OF_BIRTH":"1961-03-14"},`+
		`{"DATE_OF_BIRTH":"1975-05-01"},{"TAX_ID_NUMBER":"7744001497"},{"TAX_ID_NUMBER":"5504036333"}],`+
		`"DATES":[{"DATE_OF_BIRTH":"1962-01-09"}],"spouse":{"name":"Ann Holt"}}`), "Own list", "",
		"1: person Viktor Brenkovar; born 1961-03-14; born 1975-05-01; born 1962-01-09; "+
			"Tax ID 7744001497; TAX_ID_NUMBER 5504036333",
		`Screening does not use "spouse".`)
}

// Release 0.1.0 gave these rows these IDs, and the decisions that cleared hits on them still hold the IDs.
func TestRowsWithoutAnIDKeepTheirs(t *testing.T) {
	list := mustReadText(t, `name,first_name,last_name,company,dob,tax_id,passport
Viktor Brenkovar,,,,1961-03-14; 1975-05-01; 1962-01-09,531-27-6408,
,Stanimir,Qantari,,1970-05-02,,K5837204
,,,Orvane Avionika,,,
Marrowgate Freight,,,,after 1980,,
`)
	var ids []string
	for _, entry := range list.Entries {
		ids = append(ids, entry.ID)
	}
	want := strings.Fields("73c984b9e2287621 96cefe74e040050c d68f97419564f954 740a4ce674a0febb")
	if !slices.Equal(ids, want) {
		t.Errorf("IDs = %v, want %v", ids, want)
	}
}

func FuzzRead(f *testing.F) {
	for text := range published {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if list, err := readText(t, text); err == nil && (list.Name == "" || len(list.Entries) == 0) {
			t.Errorf("read %+v", list)
		}
	})
}
