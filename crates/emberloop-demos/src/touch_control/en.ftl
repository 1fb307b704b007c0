welcome = Touch anywhere. With a mouse: wheel, Q and E
gems = { $count ->
    [one] { $count } gem
   *[other] { $count } gems
}

tap = Tap
    .detail = Tap: go there
double-tap = Double tap
    .detail = Double tap: reset the camera
long-press = Long press
    .detail = Long press: shock wave
drag = Drag
    .detail = Drag at { $speed } px/s
fling = Fling
    .detail = Fling at { $speed } px/s
pinch = Pinch
    .detail = Pinch ×{ $scale }, rotate { $degrees }°
rotate = Rotate
