package lists

import (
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

const ofacXML = `<?xml version="1.0" standalone="yes"?>
<sdnList xmlns="http://tempuri.org/sdnList.xsd">
<publshInformation><Publish_Date>02/03/2026</Publish_Date><Record_Count>3</Record_Count></publshInformation>
<sdnEntry><uid>101</uid><firstName>Viktor</firstName><lastName>BRENKOVAR</lastName><sdnType>Individual</sdnType>
 <programList><program>SDGT</program></programList>
 <idList><id><uid>1</uid><idType>Passport</idType><idNumber>K5837204</idNumber><idCountry>Croatia</idCountry></id>
  <id><uid>2</uid><idType>Gender</idType><idNumber>Male</idNumber></id>
  <id><uid>3</uid><idType>Phone Number</idType><idNumber>385215550143</idNumber></id></idList>
 <akaList><aka><uid>4</uid><type>a.k.a.</type><category>strong</category><lastName>QANTARI</lastName><firstName>Yusuf</firstName></aka>
  <aka><uid>5</uid><type>a.k.a.</type><category>weak</category><lastName>VUKO</lastName></aka></akaList>
 <addressList><address><uid>6</uid><city>Split</city><country>Croatia</country></address></addressList>
 <dateOfBirthList><dateOfBirthItem><uid>7</uid><dateOfBirth>14 Mar 1961</dateOfBirth><mainEntry>true</mainEntry></dateOfBirthItem>
  <dateOfBirthItem><uid>8</uid><dateOfBirth>1975 to 1977</dateOfBirth></dateOfBirthItem></dateOfBirthList></sdnEntry>
<sdnEntry><uid>102</uid><lastName>ORVANE AVIONIKA</lastName><sdnType>Entity</sdnType></sdnEntry>
<sdnEntry><uid>103</uid><lastName>SEA THISTLE</lastName><sdnType>Vessel</sdnType></sdnEntry>
</sdnList>`

const unXML = `<?xml version="1.0" encoding="UTF-8"?>
<CONSOLIDATED_LIST dateGenerated="2026-02-03T00:00:09.554Z"><INDIVIDUALS><INDIVIDUAL>
 <DATAID>690</DATAID><FIRST_NAME>VIKTOR</FIRST_NAME><SECOND_NAME>IVANOVICH</SECOND_NAME><THIRD_NAME>BRENKOVAR</THIRD_NAME>
 <UN_LIST_TYPE>DRC</UN_LIST_TYPE><REFERENCE_NUMBER>CDi.901</REFERENCE_NUMBER>
 <NAME_ORIGINAL_SCRIPT>Виктор Бренковар</NAME_ORIGINAL_SCRIPT><NATIONALITY><VALUE>Croatia</VALUE></NATIONALITY>
 <INDIVIDUAL_ALIAS><QUALITY>Good</QUALITY><ALIAS_NAME>Yusuf Qantari</ALIAS_NAME><DATE_OF_BIRTH>1975-05-01</DATE_OF_BIRTH>
  <NOTE>born in 1978, passport number OR 1961825 issued on 4 Feb. 2003</NOTE></INDIVIDUAL_ALIAS>
 <INDIVIDUAL_ALIAS><QUALITY>Low</QUALITY><ALIAS_NAME>Vuko</ALIAS_NAME><NOTE>original script: Вуко</NOTE></INDIVIDUAL_ALIAS>
 <INDIVIDUAL_ALIAS><QUALITY/><ALIAS_NAME/></INDIVIDUAL_ALIAS>
 <INDIVIDUAL_DATE_OF_BIRTH><TYPE_OF_DATE>APPROXIMATELY</TYPE_OF_DATE><YEAR>1961</YEAR></INDIVIDUAL_DATE_OF_BIRTH>
 <INDIVIDUAL_DATE_OF_BIRTH><TYPE_OF_DATE>BETWEEN</TYPE_OF_DATE><FROM_YEAR>1950</FROM_YEAR><TO_YEAR>1952</TO_YEAR></INDIVIDUAL_DATE_OF_BIRTH>
 <INDIVIDUAL_DATE_OF_BIRTH><TYPE_OF_DATE>EXACT</TYPE_OF_DATE><NOTE>30-35 years old</NOTE></INDIVIDUAL_DATE_OF_BIRTH>
 <INDIVIDUAL_DOCUMENT><TYPE_OF_DOCUMENT>Passport</TYPE_OF_DOCUMENT><NUMBER>K5837204</NUMBER></INDIVIDUAL_DOCUMENT>
</INDIVIDUAL></INDIVIDUALS><ENTITIES><ENTITY>
 <DATAID>691</DATAID><FIRST_NAME>ORVANE AVIONIKA</FIRST_NAME><REFERENCE_NUMBER>CDe.902</REFERENCE_NUMBER>
 <ENTITY_ALIAS><QUALITY>f.k.a.</QUALITY><ALIAS_NAME>Tarvela Air</ALIAS_NAME></ENTITY_ALIAS>
 <ENTITY_ADDRESS><CITY>Split</CITY><COUNTRY>Croatia</COUNTRY></ENTITY_ADDRESS>
</ENTITY></ENTITIES></CONSOLIDATED_LIST>`

const ukCSV = `Report Date: 03-Feb-2026
Last Updated,Unique ID,Name 6,Name 1,Name 2,Name type,Alias strength,Name non-latin script,Regime Name,Designation Type,Address Line 1,Address Country,D.O.B,Passport number,Business registration number (s)
24/01/2022,RUS0001,Vuko,,,Alias,Low quality a.k.a,,Russia,Individual,9 Quay St,Croatia,04/03/1961,K5837204,
24/01/2022,RUS0001,BRENKOVAR,Viktor,Ivanovich,Primary Name,,Виктор Бренковар,Russia,Individual,9 Quay St,Croatia,dd/mm/1975,K5837204,
24/01/2022,RUS0002,ORVANE AVIONIKA,,,Primary Name,,,Russia,Entity,,,,,1027700342
24/01/2022,RUS0003,SEA THISTLE,,,Primary Name,,,Russia,Ship,,,,,
`

const ukXML = `<Designations><DateGenerated>03/02/2026</DateGenerated>
<Designation><LastUpdated>24/01/2022</LastUpdated><UniqueID>RUS0001</UniqueID>
 <Names><Name><Name6>Vuko</Name6><NameType>Alias</NameType><AliasStrength>Low quality a.k.a</AliasStrength></Name>
  <Name><Name1>Viktor</Name1><Name2>Ivanovich</Name2><Name6>BRENKOVAR</Name6><NameType>Primary Name</NameType></Name></Names>
 <NonLatinNames><NonLatinName><NameNonLatinScript>Виктор Бренковар</NameNonLatinScript></NonLatinName></NonLatinNames>
 <RegimeName>Russia</RegimeName><IndividualEntityShip>Individual</IndividualEntityShip>
 <Addresses><Address><AddressLine1>9 Quay St</AddressLine1><AddressCountry>Croatia</AddressCountry></Address></Addresses>
 <IndividualDetails><Individual><DOBs><DOB>04/03/1961</DOB><DOB>dd/mm/1975</DOB></DOBs>
  <PassportDetails><Passport><PassportNumber>K5837204</PassportNumber></Passport></PassportDetails></Individual></IndividualDetails></Designation>
<Designation><UniqueID>RUS0002</UniqueID><Names><Name><Name6>ORVANE AVIONIKA</Name6></Name></Names>
 <RegimeName>Russia</RegimeName><IndividualEntityShip>Entity</IndividualEntityShip>
 <EntityDetails><Entity><BusinessRegistrationNumbers><BusinessRegistrationNumber>1027700342</BusinessRegistrationNumber>
 </BusinessRegistrationNumbers></Entity></EntityDetails></Designation>
<Designation><UniqueID>RUS0003</UniqueID><IndividualEntityShip>Ship</IndividualEntityShip></Designation>
</Designations>`

const ofsiCSV = `Last Updated,03/02/2026
Name 6,Name 1,Name 2,Name Non-Latin Script,DOB,Nationality,National Identification Number,Address 1,Country,Group Type,Alias Type,Alias Quality,Regime,Group ID
BRENKOVAR,Viktor,,Виктор Бренковар,00/00/1961,Croatia,(1) 44103525 (2) 77120334,9 Quay St,Croatia,Individual,Primary name,,Russia,7001
VUKO,,,Вуко,00/00/1961,Croatia,,,,Individual,AKA,Low quality,Russia,7001
`

const euCSV = "\ufeff" + `fileGenerationDate;Entity_LogicalId;Entity_SubjectType;Entity_SubjectType_ClassificationCode;Entity_Regulation_Type;Entity_Regulation_Programme;NameAlias_LastName;NameAlias_FirstName;NameAlias_WholeName;NameAlias_LogicalId;Address_City;Address_CountryDescription;BirthDate_BirthDate;BirthDate_Year;BirthDate_YearRangeFrom;BirthDate_YearRangeTo;BirthDate_Circa;BirthDate_CalendarType;Identification_Number;Identification_TypeDescription
03/02/2026;13;P;person;regulation;UKR;Brenkovar;Viktor;Viktor Brenkovar;1;;;;;;;;;;
03/02/2026;13;P;person;regulation;UKR;;;Виктор Бренковар;2;;;;;;;;;;
03/02/2026;13;P;person;regulation;UKR;;;;;Split;CROATIA;1961-03-14;1961;;;false;GREGORIAN;K5837204;National passport
03/02/2026;13;P;person;regulation;UKR;;;;;;;;;1975;1977;true;GREGORIAN;;
03/02/2026;14;E;enterprise;regulation;UKR;;;Orvane Avionika;3;;;;;;;;;;
`

const euXML = `<export xmlns="http://eu.europa.ec/fpi/fsd/export" generationDate="2026-02-03T16:47:04.449+02:00">
<sanctionEntity logicalId="13"><regulation regulationType="regulation" programme="UKR"/>
 <subjectType code="person" classificationCode="P"/>
 <nameAlias firstName="Viktor" lastName="Brenkovar" wholeName="Viktor Brenkovar" strong="true" logicalId="1"/>
 <nameAlias firstName="" lastName="" wholeName="Виктор Бренковар" strong="true" logicalId="2"/>
 <birthdate circa="false" calendarType="GREGORIAN" birthdate="1961-03-14" dayOfMonth="14" year="1961"/>
 <birthdate circa="true" calendarType="GREGORIAN" yearRangeFrom="1975" yearRangeTo="1977"/>
 <identification number="K5837204" identificationTypeDescription="National passport"/>
 <address city="Split" countryDescription="CROATIA"/></sanctionEntity>
<sanctionEntity logicalId="14"><regulation programme="UKR"/><subjectType code="enterprise" classificationCode="E"/>
 <nameAlias wholeName="Orvane Avionika" strong="true"/></sanctionEntity></export>`

const olderEUCSV = `Date_file;Entity_logical_id;Subject_type;Programme;Naal_wholename;Birt_date;Iden_number;Entity_logical_id
03/02/2026;13;P;UKR;Viktor Brenkovar;;;13
03/02/2026;13;P;UKR;;1961-03-14;K5837204 (passport);
`

const cslCSV = `_id,source,type,programs,name,addresses,alt_names,dates_of_birth,nationalities,ids
101,SDN,Individual,SDGT; IRAQ2,Viktor BRENKOVAR,"Split, HR",Yusuf QANTARI,1961-03-14; 1975,HR,"Passport, K5837204, HR; Gender, Male"
a1f3,Entity List,,,"Orvane Avionika; and any successor, sub-unit, or subsidiary thereof",,Tarvela Air; and Orvane 13,,,
103,SDN,Vessel,DPRK,SEA THISTLE,,,,,
`

const openSanctionsCSV = `"id","schema","name","aliases","birth_date","countries","identifiers","dataset","last_seen"
"Q1","Person","Viktor Brenkovar","Yusuf Qantari;Виктор Бренковар","1961-03-14;1975-05","hr","K5837204;7744001497","PEPs","2026-02-03T06:00:00"
"NK-2","LegalEntity","Orvane Avionika","""Air; Tarvela"";""OOO """"Orvane""""""","","","","PEPs","2026-02-01T06:00:00"
"NK-3","CryptoWallet","1A2b3C","","","","","PEPs","2026-02-03T06:00:00"
`

var (
	ukLines = []string{
		"UK Sanctions List", "2026-02-03",
		"RUS0001: person BRENKOVAR, Viktor Ivanovich; weak Vuko; person Виктор Бренковар; born 04/03/1961; born dd/mm/1975; " +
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
		"CDi.901: person VIKTOR IVANOVICH BRENKOVAR; person Виктор Бренковар; person Yusuf Qantari; weak Vuko; weak Вуко; " +
			"born circa 1961; born 1950 to 1952; unreadable 30-35 years old; born 1975-05-01; born 1978; " +
			"passport OR 1961825; Passport K5837204; under DRC",
		"CDe.902: organization ORVANE AVIONIKA; organization Tarvela Air; at Split, Croatia",
		`A birth date cannot be read in 1 entry ("CDi.901"), so no birth date clears a hit there.`,
		`Screening does not use "NATIONALITY".`,
	},
	ukCSV: ukLines, ukXML: ukLines, euCSV: euLines, euXML: euLines,
	ofsiCSV: {
		"UK OFSI Consolidated List", "2026-02-03",
		"7001: person BRENKOVAR, Viktor; person Виктор Бренковар; weak VUKO; weak Вуко; born 00/00/1961; " +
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
		"Q1: person Viktor Brenkovar; person Yusuf Qantari; person Виктор Бренковар; born 1961-03-14; born 1975-05; " +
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
1,Viktor Brenkovar,1961-03-14; 1975-05-01,1962,Yusuf Qantari; Omar Zelnikov,531-27-6408,7744001497,K5837204,208-555-0143,Ann Holt,Fraud
2,Orvane Avionika,,,,,,,,,
1,,after 1980,,,,,,,,
`), "Own list", "",
		"1: person Viktor Brenkovar; either Yusuf Qantari; either Omar Zelnikov; born 1961-03-14; born 1975-05-01; "+
			"born 1962; unreadable after 1980; Tax ID 531276408; identifiers K5837204; tin 7744001497; under Fraud",
		"2: either Orvane Avionika",
		`A birth date cannot be read in 1 entry ("1"), so no birth date clears a hit there.`,
		`Screening does not use "spouse" and "phone".`)

	expect(t, mustReadText(t, `{"RECORD_ID":"1","FEATURES":[{"NAME_FULL":"Viktor Brenkovar"},{"DATE_OF_BIRTH":"1961-03-14"},`+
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
	if want := strings.Fields("73c984b9e2287621 96cefe74e040050c d68f97419564f954 740a4ce674a0febb"); !slices.Equal(ids, want) {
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
