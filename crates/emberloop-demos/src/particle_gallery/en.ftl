fire = Fire
    .hint = Touch to blow on the flames
smoke = Smoke
    .hint = Touch to wave it away
snow = Snow
    .hint = Touch to stir up a flurry
rain = Rain
    .hint = Drag the umbrella
fountain = Fountain
    .hint = Touch to bend the jets
vortex = Vortex
    .hint = Drag it about
confetti = Confetti
    .hint = Tap to fire
galaxy = 3D galaxy
    .hint = Drag to fly around it
stress = Stress
    .hint = Touch to pull them in

# $digits is $count with commas in it.
particles = { $count ->
    [one] { $digits } particle
   *[other] { $digits } particles
}
cost = update { NUMBER($update, minimumFractionDigits: 1, maximumFractionDigits: 1) } ms, draw { NUMBER($draw, minimumFractionDigits: 1, maximumFractionDigits: 1) } ms
half = Half
double = Double
