package intake

import (
	"encoding/json"
	"testing"
)

func TestAnUnusedKeyCountsOnlyIfItSeemsToIdentifySomeone(t *testing.T) {
	for column, want := range map[[2]string]bool{
		{"spouse_name", "Linda Orr"}: true, {"CoApplicantSSN", "402617735"}: true, {"JOINTNAME", "Linda Orr"}: true,
		{"Owner 2", "Linda Orr"}: true, {"naem", "Linda Orr"}: true, {"emial", "linda"}: true, {"phoen", "9375550143"}: true,
		{"tax_idd", "402617735"}: true, {"notes", "her number is 402-61-7735"}: true, {"reach_at", "linda@example.org"}: true,
		{"spouse_name", ""}: false, {"joint", "N"}: false,
		{"product_name", "Free Checking"}: false,
		{"notes", "walk-in"}:              false,
		{"ip_address", "203.0.113.9"}:     false, {"phone_type", "mobile"}: false, {"username", "dorr"}: false,
		{"Mother's maiden name", "Vale"}: false, {"account_type", "joint"}: false, {"reference", "A-1002"}: false,
	} {
		object, err := json.Marshal(map[string]string{"name": "David Orr", column[0]: column[1]})
		if err != nil {
			t.Fatal(err)
		}
		applicant, _, err := ParseApplicant(object)
		if err != nil || (len(applicant.Unused) > 0) != want {
			t.Errorf("%s: unused %v, %v", object, applicant.Unused, err)
		}
	}
}
