// The component that sensors look for.

#pragma once

#include "CoreMinimal.h"
#include "PresenceComponentBase.h"
#include "PresenceHumanComponent.generated.h"

struct PresenceHumanRow;

/** Anything whose position sensors track: a player, an NPC, a vehicle. It is a point, or a ball. */
UCLASS(Blueprintable, ClassGroup = (Presence), meta = (BlueprintSpawnableComponent, DisplayName = "Presence Human"))
class PRESENCERUNTIME_API UPresenceHumanComponent : public UPresenceComponentBase
{
	GENERATED_BODY()

public:
	/** The sensors that it has entered and not left, in no particular order. */
	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Presence")
	void GetSensors(TArray<UPresenceSensorComponent*>& OutSensors) const;

	UFUNCTION(BlueprintSetter, Category = "Presence")
	void SetBodyRadius(double Value) { Change(BodyRadius, Value); }
	double GetBodyRadius() const { return BodyRadius; }

	UFUNCTION(BlueprintSetter, Category = "Presence")
	void SetKind(uint8 Value) { Change(Kind, Value); }
	uint8 GetKind() const { return Kind; }

	UFUNCTION(BlueprintSetter, Category = "Presence")
	void SetAccess(int64 Value) { Change(Access, Value); }
	int64 GetPermissions() const { return Access; }

protected:
	/** It is within a sensor as soon as a ball of this radius touches it. The smallest axis of the scale scales it. */
	UPROPERTY(EditAnywhere, BlueprintSetter = SetBodyRadius, Category = "Presence", meta = (ClampMin = 0, Units = "cm"))
	double BodyRadius = 0;

	/** From 0 to 63, with meanings of your own. A sensor's Kinds has a bit for each. */
	UPROPERTY(EditAnywhere, BlueprintSetter = SetKind, Category = "Presence", meta = (ClampMax = 63))
	uint8 Kind = 0;

	/** 64 bits that a sensor's Allow, Require and Deny test. */
	UPROPERTY(EditAnywhere, BlueprintSetter = SetAccess, Category = "Presence")
	int64 Access = 0;

private:
	friend class FPresenceSender;

	virtual void OnJoined() override;
	void FillRow(PresenceHumanRow& Row) const;
};
