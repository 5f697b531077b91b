package words

import "testing"

func TestWriting(t *testing.T) {
	for got, want := range map[string]string{
		Number(1234567): "1,234,567", Number(-123456): "-123,456",
		Count(1, "record"): "1 record", Count(1200, "record"): "1,200 records",
		Count(2, "copy"): "2 copies", Count(0, "key"): "0 keys", Count(3, "person"): "3 people",
		Dollars(124000): "$1,240", Dollars(8510): "$85.10", Bytes(1500): "2 kB", Bytes(2_500_000): "2.5 MB",
		Phrase("multiple_tax_ids"): "multiple tax IDs", Phrase("same_zip"): "same ZIP", Phone("2065550142"): "206-555-0142",
		Phrase("reused_id"): "reused ID", Phrase("zip_outside_state"): "ZIP outside state",
		Phrase("po_box_only"): "PO box only", Phrase("identity_misused"): "possible victim",
		Capital("élan"): "Élan", Join("a", Labelled("owes", ""), "b"): "a · b", List([]string{"a", "b", "c"}): "a, b and c",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
