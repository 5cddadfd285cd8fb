package input

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads a text file as any editor saves one: UTF-8 or UTF-16, with
// or without a byte-order mark. Bytes that are neither become U+FFFD.
func Decode(r io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(r, 64<<10)
	encoding := textunicode.UTF8
	// A failure to read shows again on the next read.
	switch start, _ := buffered.Peek(2); {
	case len(start) < 2:
	case start[0] != 0 && start[1] == 0:
		encoding = textunicode.UTF16(textunicode.LittleEndian, textunicode.IgnoreBOM)
	case start[0] == 0 && start[1] != 0:
		encoding = textunicode.UTF16(textunicode.BigEndian, textunicode.IgnoreBOM)
	}
	return transform.NewReader(buffered, textunicode.BOMOverride(encoding.NewDecoder()))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadText returns a file's text in UTF-8 with plain line ends. It reads at
// most a byte past the limit.
func ReadText(r io.Reader, name string, limit int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return "", CannotRead(name, err)
	}
	if len(data) > limit {
		return "", Errorf("%s is larger than the limit of %s", DisplayName(name), ByteSize(float64(limit)))
	}
	if data, err = io.ReadAll(Decode(bytes.NewReader(data))); err != nil {
		return "", CannotRead(name, err)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", NotText(name)
	}
	return lineEnds.Replace(string(data)), nil
}

// NotText is the error for a file that holds a NUL.
func NotText(name string) error {
	return Errorf("%s is not a text file: save it as plain text", DisplayName(name))
}

// ByteSize writes a number of bytes to three figures, such as "8 MiB".
func ByteSize(size float64) string {
	for _, unit := range []string{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"} {
		if size < 999.5 {
			return fmt.Sprintf("%.3g %s", size, unit)
		}
		size /= 1024
	}
	return "more than 1000 EiB"
}
