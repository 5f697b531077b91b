package normalise

import (
	"testing"

	"namesake/matching/record"
)

func TestTaxIDs(t *testing.T) {
	for want, values := range map[TaxID][]string{
		{"531276408", SSN}: {
			"531-27-6408", "531276408", " 531 27 6408 ", "531.27.6408", "SSN: 531-27-6408", "531276408.0", "531–27–6408",
		},
		{"031467729", SSN}:         {"031-46-7729", "31467729"},
		{"001467729", SSN}:         {"1467729"},
		{"912784406", ITIN}:        {"912-78-4406"},
		{"843391027", EIN}:         {"84-3391027"},
		{"3360", LastFour}:         {"XXX-XX-3360", "***-**-3360", "xxxxx3360", "3360", "•••-••-3360"},
		{"666124567", NeverIssued}: {"666-12-4567"},
		{"000124567", NeverIssued}: {"000-12-4567"},
		{"531006408", NeverIssued}: {"531-00-6408"},
		{"531270000", NeverIssued}: {"531-27-0000"},
		{"912894406", NeverIssued}: {"912-89-4406"},
		{"912664406", NeverIssued}: {"912-66-4406"},
		{"893391027", NeverIssued}: {"89-3391027"},
		{"", Placeholder}: {
			"123-45-6789", "999999999", "000-00-0000", "0", "078-05-1120", "78051120",
			"219-09-9999", "457-55-5462", "987-65-4320", "987654329",
		},
		{}: {"", "N/A", "XXX-XX-XXXX", "531-27-640", "5312764081", "531-XX-XXXX", "AB1234567"},
	} {
		for _, written := range values {
			if got := Of(&record.Identity{TaxID: written}).TaxID; got != want {
				t.Errorf("%q is read as %#v, want %#v", written, got, want)
			}
		}
	}
}

func TestACompanysTaxIDIsAnEINUnlessWrittenAsAnSSN(t *testing.T) {
	for written, want := range map[string]TaxIDKind{
		"930001027": EIN, "843391027": EIN, "073391027": NeverIssued, "531-27-6408": SSN,
	} {
		if got := Of(&record.Identity{Companies: []string{"Fernhollow Inc"}, TaxID: written}).TaxID.Kind; got != want {
			t.Errorf("%q is %v, want %v", written, got, want)
		}
	}
}
