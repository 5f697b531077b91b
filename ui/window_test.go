package ui

import (
	"errors"
	"image/color"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"namesake/app"
	"namesake/app/files/load"
	"namesake/app/train/demo"
	"namesake/ui/look"
	"namesake/ui/windowtest"
)

func TestMain(m *testing.M) { windowtest.Main(m, run) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bankFile writes a file whose closure was last year, so that it always raises a flag.
func bankFile(t testing.TB, header string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "harbour.csv")
	rows := header + `
R1,Robert J Halloran,1981-03-14,531-48-4417,3220 Oak St,Seattle,WA,206-555-0143,2019-05-02,LAST_YEAR-03-10,fraud
R2,Robert Halloran Sr,1952-07-02,538-20-9051,3220 Oak St,Seattle,WA,206-555-0143,1990-01-15,,
R3,Mei Lin Zhao,1990-11-30,602-33-1870,14 Pine Ave,Tacoma,WA,253-555-0188,2021-08-09,,
R4,,,,,,,,2021-08-09,,
`
	must(t, os.WriteFile(path, []byte(strings.ReplaceAll(rows, "LAST_YEAR", lastYear())), 0o600))
	return path
}

func lastYear() string { return strconv.Itoa(time.Now().Year() - 1) }

const header = "record_id,name,dob,tax_id,address,city,state,phone,opened,closed,closure_reason"

// newStoreIn returns the options that create a store in a folder, with its secret elsewhere.
func newStoreIn(t testing.TB, folder string) app.StoreOptions {
	t.Helper()
	return app.StoreOptions{
		Location: filepath.Join(folder, "store"), KeyFile: filepath.Join(t.TempDir(), "secret"), Create: true,
	}
}

func filledStore(t testing.TB) app.StoreOptions {
	t.Helper()
	return filledStoreIn(t, t.TempDir())
}

func filledStoreIn(t testing.TB, folder string) app.StoreOptions {
	t.Helper()
	options := newStoreIn(t, folder)
	desk, err := app.Open(t.Context(), options)
	must(t, err)
	_, err = load.Files(t.Context(), desk, []string{bankFile(t, header)}, load.Options{})
	must(t, errors.Join(err, desk.Close()))
	options.Create = false
	return options
}

// A point in the banner's margin, and one in the status bar's, at 1280 by 720.
const bannerX, bannerY, barX, barY = 1256, 40, 1272, 716

func colour(name look.Colour, variant fyne.ThemeVariant) color.Color {
	return look.Theme(look.System).Color(name, variant)
}

func TestAnOfficerChecksAnApplicantByKeyboard(t *testing.T) {
	w := windowtest.Open(t, windowtest.Options{Store: filledStore(t)})
	w.See("Local store", "3 records", "Who is asking")
	w.SeeNo("invented")

	w.Type("Bob Halloran\t2/30/1981\t")
	w.See("Bob HALLORAN", "2/30/1981")
	w.Press("shift+Tab", "ctrl+a")
	w.Type("3/14/1981\t531-48-4417\t220 Oak St\tSeattle\tWA\t\t206-555-0143")
	w.See("March 14, 1981", "***-**-4417", "SSN")
	w.Press("Return")

	shown := w.See("HIGH RISK", "Matches one person on file", "Closed for fraud",
		"Robert J Halloran", "likely to be this person's details", "has already gone to an investigator", "You may say")
	if strings.Contains(shown, "531-48") || strings.Contains(shown, "53148") {
		t.Errorf("a whole tax ID is on show:\n%s", shown)
	}
	w.Painted(bannerX, bannerY, colour(look.RedWash, theme.VariantLight))

	const taxIDX, taxIDY = 340, 175
	w.Click(taxIDX, taxIDY)
	w.See("531-48-4417")
	w.Press("End")
	w.Type("9")
	w.See("Out of date")
	w.Press("BackSpace")
	w.SeeNo("Out of date")

	w.Press("ctrl+m")
	w.See("Practice is on")
	w.Press("Escape", "ctrl+m")
	w.SeeNo("Practice is on", "Halloran", "HALLORAN", "4417", "1981", "Oak", "RISK")

	w.Type("Nobody Atall\t1/2/1960\n")
	w.See("No file on this applicant")
	w.Press("Escape", "Return")
	w.See("This applicant was not checked", "Nothing to search by")
}

func TestFromTheDemoToOnesOwnFiles(t *testing.T) {
	options := windowtest.Options{Home: t.TempDir()}
	w := windowtest.Open(t, options)
	w.See("Demo store", demo.Examples()[0].Title)
	w.Press("ctrl+e")
	w.See("likely to be this person's details")

	w.Press(keyOf("Data"))
	w.See("Drop a bank's file here", "takes no files")
	w.Type(bankFile(t, strings.Replace(header, "dob", "Geburtstag", 1)) + "\n")
	w.See("Mei Lin Zhao", "***-**-1870", "Geburtstag · not recognized")
	w.TabTo("Use my own store")
	w.Press("Return")
	w.See("Local store", "0 records", "Back up the secret")

	w.TabTo("Kept, not matched")
	w.PressUntil("Right", "Birth date")
	w.See("Nov 30, 1990")
	w.Press("ctrl+Return")
	w.See("except for the refused rows", "refused", "3 records")
	w.TabTo("Verify")
	w.Press("space")
	w.See("Records and search keys agree")

	w.Press("ctrl+1")
	w.See("Who is asking")
	w.Press("Escape", "ctrl+t")
	w.Type("Mei Lin Zhao\t11/30/1990\t602331870\n")
	w.See("Matches one person on file", "NOT SCREENED")
	w.Close()

	again := windowtest.Open(t, options)
	again.See("Local store", "3 records")
	// Without a graphics card, a window that has grown is drawn whole only a frame or two later.
	again.Type("Mei Lin Zhao\t11/30/1990\n")
	again.See("Matches one person on file")
	again.Painted(barX, barY, colour(look.Card, theme.VariantDark))
}

func TestAMissingSecretIsNeverNoFile(t *testing.T) {
	store := filledStore(t)
	must(t, os.Remove(store.KeyFile))
	w := windowtest.Open(t, windowtest.Options{Store: store})
	w.Type("Mei Lin Zhao\t11/30/1990\n")
	w.See("No store is open", "secret", "Mei Lin Zhao", "November 30, 1990")
	w.SeeNo("No file")
	w.TabTo("Choose a store")
	w.Press("Return")
	w.See("Folder or address")
}
