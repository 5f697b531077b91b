package insights

import "testing"

// Stores keep rollups under the fingerprint, so a new value would orphan them.
func TestAZonesFingerprintNeverChanges(t *testing.T) {
	pacific := Zone{{From: 946_684_800, Offset: -8 * hour}, {From: 954_669_600, Offset: -7 * hour}}
	const want uint64 = 0x37a0cbec5682a80f
	if got := pacific.fingerprint(); got != want {
		t.Errorf("the fingerprint is %#x, want %#x", got, want)
	}
}
