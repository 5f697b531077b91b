package record_test

import (
	"strings"
	"testing"

	"namesake/matching/record"
)

func TestATaxIDIsMaskedHoweverItIsWritten(t *testing.T) {
	numbers := []string{
		"531-27-6408", "531276408", "531 27 6408", "531.27.6408", "531/27/6408", "531_27_6408", "531 - 27 - 6408",
		"531\u201127\u20116408", "531\u200b27\u200b6408", "531 276 408", "531-276408", "53-1276408", "5 3 1 2 7 6 4 0 8",
	}
	for _, number := range numbers {
		for _, around := range []string{
			"%", "Her card says %.", "(%)", "SSN%", "spouse_ssn=%", "SS# %", "ID %",
			"%, and again: %", "Née Ortiz\n%\nseen",
		} {
			text := strings.ReplaceAll(around, "%", number)
			if got, want := record.Masked(text), strings.ReplaceAll(around, "%", "***-**-6408"); got != want {
				t.Errorf("%q is masked as %q", text, got)
			}
		}
	}
	for text, want := range map[string]string{
		"Reed 1970-05-16 531276408": "Reed 1970-05-16 ***-**-6408", "3/14/1981/531276408": "3/14/1981/***-**-6408",
		"SSN: 53127-6408": "SSN: ***-**-6408", "SSN/531276408": "SSN/***-**-6408",
		"５３１-２７-６４０８": "***-**-****",
	} {
		if got := record.Masked(text); got != want {
			t.Errorf("%q is masked as %q", text, got)
		}
	}
}

func TestOtherNumbersAreLeft(t *testing.T) {
	for _, text := range []string{
		"208-555-0143", "2085550143", "(208) 555-0143 x12", "1 208 555 0143", "+34 612 345 678", "+354123456",
		"45406-1234", "12 Main St, Dayton, OH 45406-1234", "Dayton, OH 454061234", "2027-01-02 15:04:05", "3/14/1981 12",
		"BANK03/123456789", "Ann (B/CUST-123456789) is Bo", "R123456789", "021000021/R12", "$123,456,789",
		"01a2b123456789c3d4e5f60718293a4b-1", "4111 1111 1111 1111", "***-**-6408", "",
	} {
		if got := record.Masked(text); got != text {
			t.Errorf("%q is masked as %q", text, got)
		}
	}
}
