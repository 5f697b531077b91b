package inquiry

import (
	"testing"
	"time"

	"namesake/matching/record"
)

func TestAppliedAt(t *testing.T) {
	now := time.Date(2027, 1, 2, 10, 0, 0, 0, time.FixedZone("", -8*3600))
	const unreadable = "unreadable"
	for written, want := range map[string]string{
		"": "2027-01-02T10:00:00-08:00", "N/A": "2027-01-02T10:00:00-08:00", "2027-01-02": "2027-01-02T10:00:00-08:00",
		"12/30/2026": "2026-12-30T12:00:00-08:00", "2026-12-30 14:05": "2026-12-30T14:05:00-08:00",
		"12/30/2026 12:05 am": "2026-12-30T00:05:00-08:00", "Dec 30, 2026 2:05:09 PM": "2026-12-30T14:05:09-08:00",
		"2026-12-30T14:05:09.123Z": "2026-12-30T14:05:09Z", "2026-12-30T14:05:09-03:30": "2026-12-30T14:05:09-03:30",
		"2026-12-30 14:05:09+01": "2026-12-30T14:05:09+01:00", "2026-12-30 14:05:09 +0530": "2026-12-30T14:05:09+05:30",
		"2026-12-30 25:00": unreadable, "2026-12-30 14:05 XYZ": unreadable, "2026-02-30": unreadable,
		"2028-01-01": unreadable, "soon": unreadable,
	} {
		at, problems := AppliedAt(&record.Applicant{AppliedAt: written}, now)
		got := at.Format(time.RFC3339)
		if len(problems) == 1 && at.Equal(now) {
			got = unreadable
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", written, got, want)
		}
	}
}
