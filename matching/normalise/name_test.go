package normalise

import (
	"strings"
	"testing"

	"namesake/matching/record"
)

// spelt writes names as given|middle|family|generation.
func spelt(names []Name) string {
	var all []string
	for _, n := range names {
		parts := []string{n.Given, strings.Join(n.Middle, " "), strings.Join(n.Family, " "), n.Generation}
		all = append(all, strings.Join(parts, "|"))
	}
	return strings.Join(all, " & ")
}

var wholeNames = map[string]string{
	"Robert J. Quillfeather":      "robert|j|quillfeather|",
	"ORLAVIK, TAMSIN":             "tamsin||orlavik|",
	"  José   Ibargüen-Peñafiel ": "jose||ibarguen penafiel|",
	"Jose\u0301 Nun\u0303ez":      "jose||nunez|",
	"Ana de la Cruz-O’Neil":       "ana||delacruz oneil|",
	"de la Cruz, Ana Maria":       "ana|maria|delacruz|",
	"Dirk van der Berg":           "dirk||vanderberg|",
	"Thanh Van Nguyen":            "thanh|van|nguyen|",
	"Al Smith":                    "al||smith|",
	"John O Smith":                "john|o|smith|",
	"O Brien, Pat":                "pat||obrien|",
	"Omar al-Rashid":              "omar||alrashid|",
	"Mary-Jane Holt":              "mary|jane|holt|",
	"J.R. Ewell":                  "j|r|ewell|",
	"Ewell, J.R.":                 "j|r|ewell|",
	"Thackwell Sr., Orrin":        "orrin||thackwell|sr",
	"Thackwell, Orrin, Jr.":       "orrin||thackwell|jr",
	"Thackwell, Jr., Orrin":       "orrin||thackwell|jr",
	"Thackwell, Orrin III":        "orrin||thackwell|iii",
	"Orrin Thackwell, Jr., M.D.":  "orrin||thackwell|jr",
	"Orrin Thackwell V":           "orrin||thackwell|v",
	"Thackwell, Orrin V":          "orrin|v|thackwell|",
	"Thackwell, V":                "v||thackwell|",
	"Ann Senior":                  "ann||senior|",
	"Do, Linnea":                  "linnea||do|",
	"Linnea Do":                   "linnea||do|",
	"Linnea Mai Do":               "linnea|mai|do|",
	"LINNEA MAI DO":               "linnea|mai|do|",
	"Linnea Holt DO":              "linnea||holt|",
	"Linnea Holt, D.O.":           "linnea||holt|",
	"Linnea Holt Ph.D.":           "linnea||holt|",
	"Chen, Ma":                    "ma||chen|",
	"Md Rahman":                   "md||rahman|",
	"Rev. Corliss Bishop":         "corliss||bishop|",
	"Bishop Corliss Wray":         "corliss||wray|",
	"Major Wray":                  "major||wray|",
	"Bishop, Corliss":             "corliss||bishop|",
	"Dr Drusilla Kenmarrow DDS":   "drusilla||kenmarrow|",
	"Mrs. Kenmarrow":              "||kenmarrow|",
	`Robert "Bob" Holt`:           "robert||holt| & bob||holt| & robert||bob|",
	"Holt, (Bob) Robert":          "robert||holt| & bob||holt| & robert||bob|",
	"Ann Holt <ann@example.org>":  "ann||holt|",
	"Ann Holt a.k.a. Annie Wray":  "ann||holt| & annie||wray|",
	"Sukarno":                     "||sukarno|",
	"FNU Rahimi":                  "||rahimi|",
	"Rahimi LNU":                  "rahimi|||",
	"Ann NMN Holt":                "ann||holt|",
	"Chris Null":                  "chris||null|",
	"CHRIS NULL":                  "chris||null|",
	"Радомир Зеленко":             "radomir||zelenko|",
	"ЗЕЛЕНКО, Радомир Павлович": "radomir|pavlovich|zelenko|",
	"Зеленко Радомир Павлович":  "radomir|pavlovich|zelenko|",
	"李小明":             "xiao|ming|li|",
	"欧阳 明":            "ming||ouyang|",
	"김민수":             "min|su|kim|",
	"Unknown":         "",
	"UNKNOWN UNKNOWN": "",
	"N/A":             "",
	"NULL":            "",
	"Mr.":             "",
	"12345":           "",
	"not provided":    "",
	"\xff\xfe":        "",
}

func TestWholeNames(t *testing.T) {
	for written, want := range wholeNames {
		if got := spelt(Of(&record.Identity{Names: []record.Name{{Full: written}}}).Names); got != want {
			t.Errorf("%q is read as %q, want %q", written, got, want)
		}
	}
}

func TestNamesInParts(t *testing.T) {
	for written, want := range map[record.Name]string{
		{First: "Orrin", Last: "Thackwell", Suffix: "Sr."}:       "orrin||thackwell|sr",
		{First: "Orrin", Last: "Thackwell", Suffix: "I"}:         "orrin||thackwell|sr",
		{First: "Orrin", Last: "Thackwell", Suffix: "MD"}:        "orrin||thackwell|",
		{First: "Orrin", Last: "Thackwell Jr"}:                   "orrin||thackwell|jr",
		{First: "Orrin", Last: "Thackwell Senior"}:               "orrin||thackwell|sr",
		{First: "Orrin II", Last: "Thackwell"}:                   "orrin||thackwell|ii",
		{First: "Orrin", Middle: "Jr", Last: "Thackwell"}:        "orrin||thackwell|jr",
		{First: "Orrin", Middle: "V", Last: "Thackwell"}:         "orrin|v|thackwell|",
		{Full: "Orrin Thackwell", Suffix: "Jr"}:                  "orrin||thackwell|jr",
		{First: "Maria Luisa", Middle: "P", Last: "Mena Santos"}: "maria|luisa p|mena santos|",
		{First: "José", Last: "Ortega y Gasset"}:                 "jose||ortega gasset|",
		{First: "Dr. Ann", Last: "Mc Bride"}:                     "ann||mcbride|",
		{First: "Linnea", Last: "Do"}:                            "linnea||do|",
		{First: "Ann", Last: "Doctor"}:                           "ann||doctor|",
		{First: "Ann", Last: "Van"}:                              "ann||van|",
		{First: "Major", Last: "Wray"}:                           "major||wray|",
		{First: "Junior", Last: "Wray"}:                          "junior||wray|",
		{First: "Nan", Last: "Na"}:                               "nan||na|",
		{First: "CHRIS", Middle: "NULL", Last: "NULL"}:           "chris||null|",
		{First: "NULL", Last: "NULL"}:                            "",
		{First: "Ann", Middle: "N/A", Last: "N/A"}:               "ann|||",
		{First: "FNU", Last: "Rahimi"}:                           "||rahimi|",
		{First: "Mrs", Last: "Holt"}:                             "||holt|",
		{First: "Beau"}:                                          "beau|||",
		{Last: "Holt, Ann"}:                                      "ann||holt|",
		{Full: "Ann Holt", First: "Ann", Last: "Holt"}:           "ann||holt|",
		{Full: "Annie Wray", First: "Ann", Last: "Holt"}:         "ann||holt| & annie||wray|",
	} {
		if got := spelt(Of(&record.Identity{Names: []record.Name{written}}).Names); got != want {
			t.Errorf("%+v is read as %q, want %q", written, got, want)
		}
	}
}

func TestOnlyOtherScriptsAreRomanised(t *testing.T) {
	for written, want := range map[string]bool{
		"Łukasz Żółć": false, "Nguyễn Thị": false, "Радомир": true, "فيصل": true, "王杰": true,
	} {
		if got := Of(&record.Identity{Names: []record.Name{{Full: written}}}).Names[0].Romanised; got != want {
			t.Errorf("%q: Romanised = %v, want %v", written, got, want)
		}
	}
}
