package look

import (
	"fmt"
	"hash/crc32"
	"image/color"

	"fyne.io/fyne/v2"
)

// Icon is an SVG path on a 24 by 24 grid, drawn as a line.
type Icon string

const (
	ring     = "M12 3A9 9 0 0 1 12 21A9 9 0 0 1 12 3Z"
	diamond  = "M12 1.8L22.2 12L12 22.2L1.8 12Z"
	exclaims = "M12 8V12.6M12 15.9V16.1"
)

// Shapes that carry a verdict or a level, so that color never does so alone.
const (
	IconSame      Icon = ring + "M8 9.8H16M8 14.2H16"
	IconUnsure    Icon = diamond + "M9.6 10C9.6 7 14.4 7 14.4 10C14.4 11.6 12 11.6 12 13.2M12 16.1V16.3"
	IconDifferent Icon = ring + "M5.8 18.2L18.2 5.8"
	IconStop      Icon = "M8.2 2.8H15.8L21.2 8.2V15.8L15.8 21.2H8.2L2.8 15.8V8.2ZM7.5 12H16.5"
	IconWarning   Icon = "M12 3L22 20.4H2ZM12 9.6V14M12 17.1V17.3"
	IconCaution   Icon = diamond + exclaims
	IconInfo      Icon = ring + "M12 11.4V16.2M12 7.9V8.1"
	IconDone      Icon = ring + "M8 12.3L10.9 15.2L16.2 9.2"
)

// Screens and things.
const (
	IconSearch Icon = "M10.5 3.5A7 7 0 0 1 10.5 17.5A7 7 0 0 1 10.5 3.5ZM15.7 15.7L21 21"
	IconInbox  Icon = "M3 13L6 4.5H18L21 13V19.5H3ZM3 13H8.2L9.7 15.8H14.3L15.8 13H21"
	IconLesson Icon = "M2 9L12 4L22 9L12 14ZM6 11.4V17C9 20 15 20 18 17V11.4M22 9V15"
	IconChart  Icon = "M3.5 3.5V20.5H21M8.5 16V12M13.3 16V6.5M18 16V9.5"
	IconStore  Icon = "M4 6C4 2 20 2 20 6C20 10 4 10 4 6V18C4 22 20 22 20 18V6M4 12C4 16 20 16 20 12"
	IconUpload Icon = "M12 15.5V4M7.5 8.3L12 3.8L16.5 8.3M4 15V20H20V15"
	IconFile   Icon = "M5.5 3H14L19 8V21H5.5ZM13.5 3.2V8.5H18.8M9 13H15.5M9 16.8H15.5"
	IconKey    Icon = "M7.5 12A4.5 4.5 0 0 1 7.5 21A4.5 4.5 0 0 1 7.5 12ZM10.8 13.2L20 4M17 7L20 10M14 10L16 12"
	IconShield Icon = "M12 2.8L20 5.8V12C20 16.5 16.5 19.8 12 21.4C7.5 19.8 4 16.5 4 12V5.8ZM8.6 12L11.1 14.5L15.6 9.5"
	IconClock  Icon = ring + "M12 7V12L15.3 14"
	IconPerson Icon = "M12 3.5A4 4 0 0 1 12 11.5A4 4 0 0 1 12 3.5ZM4.5 20.5C4.5 13 19.5 13 19.5 20.5"
	IconLock   Icon = "M5 10.5H19V20.5H5ZM8 10.5V7.5C8 2.2 16 2.2 16 7.5V10.5M12 14.5V16.5"
	IconNext   Icon = "M4.5 12H19M13.5 6.5L19 12L13.5 17.5"
	IconMenu   Icon = "M4 6.5H20M4 12H20M4 17.5H20"
	IconHelp   Icon = ring + "M9.3 9.6C9.3 6.2 14.7 6.2 14.7 9.6C14.7 11.4 12 11.4 12 13.3M12 16.5V16.7"
)

// In returns the icon as a picture in a color's present value, to be drawn at one size.
func (i Icon) In(colour Colour, side float32) fyne.Resource {
	c := color.NRGBAModel.Convert(Of(colour)).(color.NRGBA)
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="%s" fill="none" `+
		`stroke="#%02x%02x%02x" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/></svg>`, i, c.R, c.G, c.B)
	// Fyne caches a drawn picture under its name, at one size only.
	return fyne.NewStaticResource(fmt.Sprintf("icon-%x-%.0f.svg", crc32.ChecksumIEEE(svg), side), svg)
}
