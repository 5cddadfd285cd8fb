//go:build !gpu

package machine

// Devices returns [ErrNoGPUSupport]. Loading OpenCL would stop the binary from being static.
func Devices() ([]DeviceInfo, error) { return nil, ErrNoGPUSupport }
