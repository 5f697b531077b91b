package demo

import (
	"context"
	"encoding/csv"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"namesake/matching/record"
)

var today = time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func cancelled(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return ctx
}

func recordsOf(p Population) []record.Record { return slices.Concat(slices.Collect(p.Batches())...) }

func TestASeedGivesOnePopulation(t *testing.T) {
	p := Population{Records: 4500, Applicants: 300, Seed: 7, Today: today}
	other := p
	other.Seed++
	records, applicants := recordsOf(p), p.KnownApplicants()
	if !reflect.DeepEqual(records, recordsOf(p)) || !reflect.DeepEqual(applicants, p.KnownApplicants()) {
		t.Error("one seed gave two populations")
	}
	if reflect.DeepEqual(records, recordsOf(other)) {
		t.Error("two seeds gave one population")
	}
}

func TestSizesAreExact(t *testing.T) {
	for _, p := range []Population{{}, {Applicants: 3}, {Records: 1, Applicants: 40}, {Records: 2001, Applicants: 999}} {
		p.Today = today
		records, applicants := len(recordsOf(p)), len(p.KnownApplicants())
		if records != p.Records || applicants != p.Applicants {
			t.Errorf("%+v gave %d records and %d applicants", p, records, applicants)
		}
	}
}

func TestTheTruthPointsAtTheApplicantsOwnRecords(t *testing.T) {
	p := Population{Records: 12_000, Applicants: 3000, Seed: 3, Today: today}
	byID := map[string]record.Record{}
	for _, r := range recordsOf(p) {
		byID[r.ID] = r
	}
	if len(byID) != p.Records {
		t.Fatalf("%d distinct IDs", len(byID))
	}
	kinds := map[string]int{}
	var compared, same int
	for _, c := range p.KnownApplicants() {
		kinds[c.Kind]++
		for _, ref := range c.Own {
			r := byID[ref.ID]
			if r.Ref() != ref {
				t.Fatalf("%v is not on file", ref)
			}
			if len(r.TaxID) >= 9 && len(c.Applicant.TaxID) >= 9 {
				compared++
				if record.MaskTaxID(r.TaxID) == record.MaskTaxID(c.Applicant.TaxID) {
					same++
				}
			}
		}
	}
	if share := float64(same) / float64(compared); share < 0.85 || share > 0.97 {
		t.Errorf("%.2f of own records agree on the last four: want most, but not all", share)
	}
	for _, kind := range []string{
		kindPlain, kindChangedName, kindJunior, kindTwin, kindShelter, kindBorrowedSSN, kindSecondSSN, kindCompany,
	} {
		if kinds[kind] == 0 {
			t.Errorf("no applicant is of the kind %q", kind)
		}
	}
}

func TestNoTwoPeopleAreDealtOneSSN(t *testing.T) {
	p, dealt := Population{Records: maxRecords, Seed: 5, Today: today}, map[string]bool{}
	for _, number := range []int{0, 1, 2, p.districts() - 1} {
		d := p.district(number)
		if d.ssnsDealt > ssnRunsPerDistrict {
			t.Errorf("district %d dealt %d SSNs", number, d.ssnsDealt)
		}
		for _, c := range d.customers {
			if c.company != "" || c.taxID[0] == '9' {
				continue
			}
			if dealt[c.taxID] || c.taxID[:3] == "000" || c.taxID[:3] == "666" || c.taxID[3:5] == "00" || c.taxID[5:] == "0000" {
				t.Errorf("%s is dealt twice or was never issued", c.taxID)
			}
			dealt[c.taxID] = true
		}
	}
}

func TestAccountsOpenAndThenCloseBeforeToday(t *testing.T) {
	for _, r := range recordsOf(Population{Records: 4000, Today: today}) {
		a := r.Account
		if closed := a.Status == "closed"; closed != (a.Closed > a.Opened) || max(a.Opened, a.Closed) >= day(today, 0) {
			t.Fatalf("%+v", a)
		}
	}
}

func TestWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	p, folder := Population{Records: 50, Applicants: 9, Today: today}, t.TempDir()
	must(t, p.Write(t.Context(), folder))
	must(t, p.Write(t.Context(), folder))
	for name, want := range map[string]int{RecordsFile: 51, ApplicantsFile: 10, TruthFile: 10} {
		file, err := os.Open(filepath.Join(folder, name))
		must(t, err)
		rows, err := csv.NewReader(file).ReadAll()
		must(t, file.Close())
		if err != nil || len(rows) != want {
			t.Errorf("%s has %d rows, want %d: %v", name, len(rows), want, err)
		}
	}
	path := filepath.Join(folder, RecordsFile)
	if p.Write(cancelled(t), folder) == nil || exists(path) {
		t.Error("an interrupted write left records behind")
	}
	must(t, os.WriteFile(path, []byte("name\nAda Quill\n"), 0o600))
	if p.Write(t.Context(), folder) == nil {
		t.Error("replaced someone's own records")
	}
}

func BenchmarkDistrict(b *testing.B) {
	for b.Loop() {
		Population{Records: districtRecords, Today: today}.district(0)
	}
}
