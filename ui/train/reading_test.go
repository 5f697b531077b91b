package train

import (
	"testing"

	"namesake/app/train/lesson"
	"namesake/matching/normalise"
)

func TestAPlaceIsReadWithItsSpaces(t *testing.T) {
	form := lesson.Form{"address": "1200 N. MARTIN LUTHER KING Boulevard", "city": "salt lake city"}.Record("A")
	values := valuesOf(&form.Identity, new(normalise.Of(&form.Identity)))
	street, city := values[4].read, values[5].read
	if street != "1200 N Martin Luther King Blvd" || city != "Salt Lake City" {
		t.Errorf("read as %q in %q", street, city)
	}
}
