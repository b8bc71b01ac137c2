#include "box2d.hpp"

namespace tw::detail::box2d {
namespace {

// The handles are only ever turned back into what they were.
b2Body& opened(SolverBody* body) { return *reinterpret_cast<b2Body*>(body); }
const b2Body& opened(const SolverBody* body) { return *reinterpret_cast<const b2Body*>(body); }
b2Joint* opened(SolverJoint* joint) { return reinterpret_cast<b2Joint*>(joint); }

struct Referee final : b2ContactFilter, b2ContactListener {
  float seconds = 0;

  bool ShouldCollide(b2Fixture* one, b2Fixture* other) override {
    return tag_of(one->GetBody()).can_hit(tag_of(other->GetBody()));
  }

  void PreSolve(b2Contact* contact, const b2Manifold* /*before*/) override {
    b2Fixture* a = contact->GetFixtureA();
    b2Fixture* b = contact->GetFixtureB();
    if (tag_of(a->GetBody()).rides_with(tag_of(b->GetBody()))) contact->SetEnabled(false);
    if (!is_one_way(a) && !is_one_way(b)) return;
    // The normal is from a towards b.
    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    const float way = is_one_way(a) ? 1 : -1;
    const float fall =
        way * (b->GetBody()->GetLinearVelocity().y - a->GetBody()->GetLinearVelocity().y) * seconds;
    for (int32 at = 0; at < contact->GetManifold()->pointCount; ++at) {
      if (!one_way_holds(-way * manifold.normal.y, -manifold.separations[at], fall)) {
        contact->SetEnabled(false);
      }
    }
  }
};

void set_mass(b2Body& body, float mass) {
  body.ResetMassData();
  b2MassData data;
  body.GetMassData(&data);
  data.I *= mass / data.mass;
  data.mass = mass;
  // Far from the body's origin, rounding may leave less than nothing of the inertia.
  const float least = mass * b2Dot(data.center, data.center);
  if (!body.IsFixedRotation()) data.I = max(data.I, (least * 1.0001F) + (mass * 1e-6F));
  body.SetMassData(&data);
}

class Box2DSolver final : public Solver<Space2D> {
public:
  explicit Box2DSolver(const PhysicsSettings2D& settings) : units_{settings.pixels_per_metre} {
    world_.SetContactFilter(&referee_);
    world_.SetContactListener(&referee_);
    const b2BodyDef fixed;
    anchor_ = world_.CreateBody(&fixed);
  }

  void destroy() override {
    world_.DestroyBody(anchor_);
    world_delete(this);
  }

  void configure(const PhysicsSettings2D& settings) override {
    iterations_ = settings.iterations;
    if (world_.GetGravity() == units_.in(settings.gravity)) return;
    world_.SetGravity(units_.in(settings.gravity));
    for (b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
      body->SetAwake(true);
    }
  }

  void step(float seconds) override {
    referee_.seconds = seconds;
    world_.Step(seconds, iterations_, (iterations_ / 4) + 1);
  }

  SolverBody* add(const BodyTag& tag, const Body2D& body, std::span<const Part2D> parts,
                  const Pose<Space2D>& pose) override {
    constexpr std::array types{b2_staticBody, b2_kinematicBody, b2_dynamicBody};
    b2BodyDef definition;
    definition.type = types.at(static_cast<std::size_t>(tag.kind));
    definition.position = units_.in(pose.position);
    definition.angle = pose.rotation;
    definition.fixedRotation = body.fixed_rotation;
    definition.awake = false;
    definition.userData.pointer = reinterpret_cast<std::uintptr_t>(&tag);
    b2Body* made = world_.CreateBody(&definition);
    for (const Part2D& part : parts) add_fixtures(*made, part, units_);
    if (tag.kind == BodyKind::dynamic) set_mass(*made, body.mass);
    return reinterpret_cast<SolverBody*>(made);
  }

  void remove(SolverBody* handle) override { world_.DestroyBody(&opened(handle)); }

  void tune(SolverBody* handle, const Body2D& tuning) override {
    b2Body& body = opened(handle);
    for (b2Fixture* fixture = body.GetFixtureList(); fixture != nullptr;
         fixture = fixture->GetNext()) {
      fixture->SetFriction(tuning.friction);
      fixture->SetRestitution(tuning.bounce);
    }
    for (b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
      edge->contact->ResetFriction();
      edge->contact->ResetRestitution();
    }
    body.SetLinearDamping(tuning.linear_damping);
    body.SetAngularDamping(tuning.angular_damping);
    body.SetGravityScale(tuning.gravity_scale);
    body.SetBullet(tuning.fast);
    body.SetSleepingAllowed(tuning.can_sleep);
  }

  void place(SolverBody* handle, const Pose<Space2D>& pose) override {
    opened(handle).SetTransform(units_.in(pose.position), pose.rotation);
  }

  void wake_around(SolverBody* handle) override {
    b2Body& body = opened(handle);
    if (body.GetType() == b2_dynamicBody) body.SetAwake(true);
    for (b2Fixture* own = body.GetFixtureList(); own != nullptr; own = own->GetNext()) {
      visit_fixtures(world_, own->GetAABB(0), [&](b2Fixture* near) {
        b2Body* other = near->GetBody();
        if (other->GetType() == b2_dynamicBody && tag_of(other).can_hit(tag_of(&body))) {
          other->SetAwake(true);
        }
      });
    }
  }

  void set_motion(SolverBody* handle, Vec2 velocity, float spin, bool asleep) override {
    b2Body& body = opened(handle);
    body.SetLinearVelocity(units_.in(velocity));
    body.SetAngularVelocity(spin);
    body.SetAwake(!asleep);
  }

  void push(SolverBody* handle, Vec2 force, float torque, float /*seconds*/) override {
    opened(handle).ApplyForceToCenter(units_.in(force), true);
    opened(handle).ApplyTorque(units_.in(units_.in(torque)), true);
  }

  [[nodiscard]] bool asleep(const SolverBody* handle) const override {
    return !opened(handle).IsAwake();
  }

  [[nodiscard]] Motion<Space2D> motion(const SolverBody* handle) const override {
    const b2Body& body = opened(handle);
    return {{units_.out(body.GetPosition()), body.GetAngle()},
            units_.out(body.GetLinearVelocity()),
            body.GetAngularVelocity()};
  }

  [[nodiscard]] Vec2 center_of_mass(const SolverBody* handle) const override {
    return units_.out(opened(handle).GetWorldCenter());
  }

  [[nodiscard]] float spin_from(const SolverBody* handle, float angular_impulse) const override {
    const b2Body& body = opened(handle);
    if (body.GetType() != b2_dynamicBody || body.IsFixedRotation()) return 0;
    const b2Vec2 center = body.GetLocalCenter();
    return units_.in(units_.in(angular_impulse)) /
           (body.GetInertia() - (body.GetMass() * b2Dot(center, center)));
  }

  SolverJoint* add(const Joint2D& joint, SolverBody* body, SolverBody* other) override {
    b2Body* far_end = other != nullptr ? &opened(other) : anchor_;
    far_end->SetAwake(true);
    opened(body).SetAwake(true);
    return reinterpret_cast<SolverJoint*>(
        make_joint(world_, joint, &opened(body), far_end, units_));
  }

  void remove(SolverJoint* joint) override { world_.DestroyJoint(opened(joint)); }

  void drive(SolverJoint* joint, float speed, float force) override {
    drive_motor(opened(joint), speed, force, units_);
  }

  [[nodiscard]] float strain(const SolverJoint* joint, float seconds) const override {
    return length(
        units_.out(reinterpret_cast<const b2Joint*>(joint)->GetReactionForce(1 / seconds)));
  }

  void visit_contacts(ContactVisit visit) const override {
    // Box2D gives a body's user data only to those who may change the body.
    for (auto* contact = const_cast<b2Contact*>(world_.GetContactList()); contact != nullptr;
         contact = contact->GetNext()) {
      if (!contact->IsTouching() || !contact->IsEnabled()) continue;
      const BodyTag& a = tag_of(contact->GetFixtureA()->GetBody());
      const BodyTag& b = tag_of(contact->GetFixtureB()->GetBody());
      if (!a.reports && !b.reports) continue;
      b2WorldManifold manifold;
      contact->GetWorldManifold(&manifold);
      const b2Vec2 last = manifold.points[contact->GetManifold()->pointCount - 1];
      visit(b, a, units_.out(0.5F * (manifold.points[0] + last)),
            {manifold.normal.x, manifold.normal.y});
    }
  }

  [[nodiscard]] Hit2D cast_ray(Vec2 from, Vec2 to, TagTest wanted) const override {
    return box2d::cast_ray(world_, units_, from, to, wanted);
  }

  void visit_pieces(const Part2D& probe, const Pose<Space2D>& pose, Vec2 move, float margin,
                    TagTest wanted, FunctionRef<void(const Piece<Space2D>&)> visit) const override {
    box2d::visit_pieces(world_, units_, probe, pose, move, margin, wanted, visit);
  }

private:
  Units units_;
  Referee referee_;
  b2World world_{b2Vec2(0, 0)};
  b2Body* anchor_;  ///< The far end of joints to the world.
  int iterations_ = 1;
};

[[maybe_unused]] const bool solver_is_offered = [] {
  Solver<Space2D>::make = [](const PhysicsSettings2D& settings) -> Solver<Space2D>* {
    return world_new<Box2DSolver>(settings);
  };
  return true;
}();

}  // namespace
}  // namespace tw::detail::box2d
